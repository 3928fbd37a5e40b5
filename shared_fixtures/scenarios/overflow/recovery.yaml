about: >-
  Each overflow halves the earlier turns. Later steps of the turn do not run into it again.
source: https://github.com/Chanzhaoyu/chatgpt-web/issues/372
turns:
- {question: first, replies: [{content: One.}]}
- {question: second, replies: [{content: Two.}]}
- {question: third, replies: [{content: Three.}]}
- replies:
  - {status: 400, body: {error: {code: context_length_exceeded}}, shrinks: true}
  - {calls: [{arguments: {city: Paris}}], request: {omits: [first, second], mentions: [third]}}
  - {content: Yes., request: {omits: [first, second]}}
