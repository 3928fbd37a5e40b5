about: >-
  400 Chinese characters count as 400 tokens, where 400 English ones count as 100.
config: {context_tokens: 600, tools: []}
turns:
- {question: first, replies: [{content: {$repeat: [a, 400]}, usage: null}]}
- {question: second, replies: [{content: {$repeat: [雨, 400]}, usage: null, request: {mentions: [first]}}]}
- replies: [{content: Yes., request: {roles: system user}}]
