about: >-
  OpenRouter keeps the connection alive with comment lines.
source: https://github.com/openai/openai-go/issues/227
anyone: true
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}}], quirks: [comments]}
- content: Yes, take an umbrella.
  quirks: [comments]
