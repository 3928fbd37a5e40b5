about: >-
  A mistake in answer_schema shows before any request.
protocols: [chat]
modes: [plain]
config: {answer_schema: {type: object, required: true}}
replies: []
expect: {error: bad_input, mentions: [answer_schema.required]}
