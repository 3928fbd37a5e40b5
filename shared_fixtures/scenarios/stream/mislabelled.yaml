about: >-
  A stream is labelled as JSON.
source: https://github.com/openclaw/openclaw/pull/97773
modes: [stream]
replies:
- content: Yes, take an umbrella.
  content_type: application/json
