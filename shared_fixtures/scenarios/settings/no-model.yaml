about: >-
  With no model, the error says how to set one.
modes: [plain]
config: {model: null}
replies: []
expect: {error: bad_input, mentions: [LLM_MODEL]}
