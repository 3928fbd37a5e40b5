about: >-
  The examples count towards history_messages, so they leave room for one earlier turn fewer.
config:
  history_messages: 5
  examples: [{role: user, content: Hello}, {role: assistant, content: Hello.}]
turns:
- {question: first, replies: [{content: One.}]}
- {question: second, replies: [{content: Two., request: {mentions: [first]}}]}
- {question: third, replies: [{content: Three., request: {omits: [first], mentions: [second]}}]}
