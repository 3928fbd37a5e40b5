about: >-
  [DONE] comes, but no finish reason.
source: https://github.com/lidge-jun/opencodex/issues/1170
anyone: true
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}}], quirks: [no_finish]}
- content: Yes, take an umbrella.
  quirks: [no_finish]
