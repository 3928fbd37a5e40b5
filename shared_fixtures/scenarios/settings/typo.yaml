about: >-
  An unknown key is named, beside the keys that exist.
modes: [plain]
config: {max_step: 3}
replies: []
expect: {error: bad_input, mentions: [max_step is unknown, max_steps]}
