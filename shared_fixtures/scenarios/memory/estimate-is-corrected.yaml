about: >-
  The server reports three times the estimate, so a turn that seemed to fit no longer does.
config: {context_tokens: 600, tools: []}
turns:
- question: first
  replies: [{content: {$repeat: [a, 400]}, usage: {prompt_tokens: 123, completion_tokens: 300}}]
- replies: [{content: Yes., request: {roles: system user}}]
