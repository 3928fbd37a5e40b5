about: >-
  A mistake deep in a tool's schema shows at once, not when the model first calls the tool.
modes: [plain]
tools:
  note:
    parameters: {type: object, properties: {tags: {type: array, items: {type: text}}}}
    runs: []
replies: []
expect: {error: bad_input, mentions: [note.parameters.tags.items.type]}
