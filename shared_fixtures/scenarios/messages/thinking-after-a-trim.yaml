about: >-
  The window slides, so the thinking of the turns that stay no longer fits its history.
source: https://github.com/anomalyco/opencode/issues/48637
protocols: [messages]
config: {history_messages: 5}
turns:
- {question: first, replies: [{content: One., message: {reasoning_content: Hm.}}]}
- {question: second, replies: [{content: Two., message: {reasoning_content: Well.}}]}
- question: third
  replies:
  - content: Three.
    message: {reasoning_content: So.}
    request: {messages: [{}, {}, {reasoning_content: Hm.}, {}, {reasoning_content: Well.}, {}]}
- question: fourth
  replies:
  - {content: Four., request: {omits: [first], mentions: [second], lacks: [reasoning_content]}}
