about: >-
  A request for a summary overflows, and is made again with fewer turns.
config: {history_messages: 1}
turns:
- {question: first, replies: [{content: One.}]}
- {question: second, replies: [{content: Two.}]}
- config: {summary: true}
  replies:
  - {aside: true, status: 400, body: {error: {code: context_length_exceeded}}}
  - {aside: true, content: The start., request: {mentions: [first], omits: [second]}}
  - {content: Yes., request: {mentions: [The start.]}}
