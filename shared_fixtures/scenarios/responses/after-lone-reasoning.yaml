about: >-
  A turn ended in reasoning and nothing else. Sent back alone, that item would fail every later
  turn.
source: https://github.com/continuedev/continue/issues/8933
protocols: [responses]
turns:
- question: Do I need an umbrella in Paris today?
  replies: [{message: {reasoning_content: Let me think.}, finish: length}]
  expect: {stop: truncated}
- question: Please try again.
  replies: [{content: "Yes, take an umbrella."}]
