about: >-
  A stream is labelled as JSON.
source: https://github.com/decolua/9router/issues/4122
modes: [stream]
replies:
- content: Yes, take an umbrella.
  content_type: application/json
