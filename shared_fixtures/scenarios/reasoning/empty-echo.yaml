about: >-
  The reasoning must come back even when it is empty.
source: https://github.com/openai/openai-agents-python/issues/2155
anyone: true
replies:
- calls: [{arguments: {city: Paris}}]
  message: {reasoning_content: ""}
- content: Yes, take an umbrella.
