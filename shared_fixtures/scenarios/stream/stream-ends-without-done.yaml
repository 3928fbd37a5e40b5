about: >-
  A gateway leaves out [DONE]. The finish reason has come, so the reply is whole.
source: https://github.com/lidge-jun/opencodex/issues/1170
anyone: true
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}}], quirks: [no_done]}
- content: Yes, take an umbrella.
  quirks: [no_done]
