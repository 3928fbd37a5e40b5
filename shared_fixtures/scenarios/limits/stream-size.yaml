about: >-
  A stream that never ends is refused at its limit.
heavy: true
modes: [stream]
replies:
- endless: {$repeat: [": ", 1, x, 65536, "\n\n", 1]}
expect: {error: limit, mentions: [stream_bytes]}
