about: >-
  So is an event that never ends.
heavy: true
modes: [stream]
replies:
- {body: 'data: {"choices": "', endless: {$repeat: [x, 65536]}}
expect: {error: limit, mentions: [event_bytes]}
