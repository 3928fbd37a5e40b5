about: >-
  The arguments are null.
source: https://github.com/langchain-ai/langchain/pull/34242
anyone: true
replies:
- calls: [{text: null, error: city is required}]
- content: Yes, take an umbrella.
