about: >-
  A reply that never ends is refused at the limit, and not asked for again.
heavy: true
modes: [plain]
replies:
- {body: '{"choices": "', endless: {$repeat: [x, 65536]}}
expect: {error: limit, mentions: [reply_bytes]}
