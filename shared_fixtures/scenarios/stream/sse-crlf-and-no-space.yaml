about: >-
  Lines end in CRLF, which is split between reads, and no space follows "data:".
source: https://github.com/openai/openai-python/issues/498
anyone: true
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [crlf, no_space]
  piece: 20
  bytes_at_a_time: 3
