about: >-
  The connection is lost after the finish reason. The reply is whole, and is not asked for again.
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [drop_after_finish]
  usage: null
  drip_s: 0.05
