about: >-
  A setting of the wrong type is not converted.
modes: [plain]
config: {max_steps: "3"}
replies: []
expect: {error: bad_input, mentions: [max_steps must be of type "integer"]}
