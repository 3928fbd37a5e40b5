about: >-
  remember without a file to keep the facts in is a mistake in the config.
modes: [plain]
config: {tools: [remember]}
replies: []
expect: {error: bad_input, mentions: [facts_file]}
