about: >-
  A misspelt name in needs_approval would leave the real tool unguarded.
modes: [plain]
config: {needs_approval: [calculater]}
replies: []
expect: {error: bad_input, mentions: [calculater]}
