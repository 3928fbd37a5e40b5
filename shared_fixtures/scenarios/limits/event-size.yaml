about: >-
  An event that never ends is refused at its limit.
heavy: true
modes: [stream]
replies:
- {body: 'data: {"choices": "', endless: {$repeat: [x, 65536]}}
expect: {error: limit, mentions: [event_bytes]}
