about: >-
  Only the event's name says that it is an error.
source: https://github.com/langchain-ai/langchainjs/pull/11579
anyone: true
modes: [stream]
replies:
- {content: "You will not need an", breaks: error_event}
- content: Yes, take an umbrella.
