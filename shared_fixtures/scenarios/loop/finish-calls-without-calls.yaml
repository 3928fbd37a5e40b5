about: >-
  The finish reason is "tool_calls", but the reply is plain text. It is the answer.
anyone: true
replies:
- content: Yes, take an umbrella.
  finish: tool_calls
