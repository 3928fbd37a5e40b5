about: >-
  Two tools cannot share a name.
modes: [plain]
config: {tools: [calculator, calculator]}
replies: []
expect: {error: bad_input, mentions: [must be unique]}
