about: >-
  A misspelt built-in tool is named, beside those that exist.
modes: [plain]
config: {tools: [calculater]}
replies: []
expect: {error: bad_input, mentions: [calculater, calculator]}
