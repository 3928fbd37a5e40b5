about: >-
  Ollama cuts a long input without a word. So the agent keeps to two thirds of the window by
  itself.
source: https://github.com/esengine/DeepSeek-Reasonix/pull/10245
config: {context_tokens: 600, tools: []}
turns:
- {question: first, replies: [{content: {$repeat: ["word ", 160]}, usage: null}]}
- {question: second, replies: [{content: {$repeat: ["word ", 160]}, usage: null, request: {mentions: [first]}}]}
- replies: [{content: Yes., request: {omits: [first], mentions: [second]}}]
