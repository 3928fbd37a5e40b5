about: >-
  With no limit set, each turn sees all the earlier ones, tool steps included.
turns:
- {question: 北京呢？, replies: [{calls: [{arguments: {city: 北京}}]}, {content: 有雨。}]}
- question: 那要带伞吗？
  replies:
  - {content: 要。, request: {roles: system user assistant tool assistant user}}
