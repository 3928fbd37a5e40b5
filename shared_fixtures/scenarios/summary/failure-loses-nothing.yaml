about: >-
  A summary fails, and then one is cut short. Each turn goes on without, and the third attempt
  covers all that is owed.
config: {history_messages: 1, summary: true}
turns:
- {question: first, replies: [{content: One.}]}
- {question: second, replies: [{aside: true, status: 400}, {calls: [{arguments: {city: Paris}}]}, {content: Two.}]}
- question: third
  replies:
  - {aside: true, content: Half a, finish: length}
  - {content: Three., request: {omits: [Half a]}}
- replies:
  - {aside: true, content: All three., request: {mentions: [first, second, third]}}
  - {content: Yes., request: {mentions: [All three.]}}
