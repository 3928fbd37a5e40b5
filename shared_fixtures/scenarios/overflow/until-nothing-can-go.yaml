about: >-
  After the earlier turns, the older steps go. Then the turn ends in an error.
source: https://github.com/Chanzhaoyu/chatgpt-web/issues/372
turns:
- replies: [{content: One.}]
- replies:
  - calls: [{arguments: {city: Paris}}]
  - calls: [{arguments: {city: Tokyo}}]
  - {status: 400, body: {error: {code: context_length_exceeded}}, shrinks: true, times: 2}
  - status: 400
    body: {error: {code: context_length_exceeded}}
    request: {roles: system user assistant tool, mentions: [Tokyo]}
  expect: {error: context_overflow}
