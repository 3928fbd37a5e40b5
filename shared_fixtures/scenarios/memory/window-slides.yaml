about: >-
  The window keeps as many whole turns as fit, and gives way as the current turn grows. The file
  keeps them all.
config: {history_messages: 5}
turns:
- {question: first, replies: [{content: One.}]}
- {question: second, replies: [{content: Two.}]}
- {question: third, replies: [{content: Three., request: {mentions: [first, second]}}]}
- question: fourth
  replies:
  - {calls: [{arguments: {city: Paris}}], request: {omits: [first], mentions: [second]}}
  - {content: Four., request: {roles: system user assistant user assistant tool, omits: [second]}}
- config: {history_messages: null}
  replies: [{content: Five., request: {mentions: [first, second, third, fourth]}}]
