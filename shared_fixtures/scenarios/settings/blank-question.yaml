about: >-
  A blank question is not sent.
modes: [plain]
question: " \n"
replies: []
expect: {error: bad_input, mentions: [question is empty]}
