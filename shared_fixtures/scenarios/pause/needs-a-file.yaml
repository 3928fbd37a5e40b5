about: >-
  A job that may pause needs a conversation file, and is refused before any request without one.
protocols: [chat]
modes: [plain]
config: {on_approval: pause}
replies: []
expect: {error: bad_input, mentions: [conversation file]}
