about: >-
  Scaleway's 429 has similar words, and is temporary. The code decides, never the prose.
source: https://github.com/langchain-ai/langchainjs/issues/1929
anyone: true
replies:
- {status: 429, body: {status: 429, error: INSUFFICIENT QUOTA, message: Too many at once.}}
- content: Yes, take an umbrella.
