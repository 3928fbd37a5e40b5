about: >-
  Only recall_count turns come back, in their own order. Of two that are equally near, the later
  wins.
config: {history_messages: 1, recall_count: 2}
embeddings: {topics: [cat, dog], inputs: any}
turns:
- {question: cat one, replies: [{content: A.}]}
- {question: cat two, replies: [{content: B.}]}
- {question: cat three, replies: [{content: C.}]}
- {question: cat and dog, replies: [{content: D.}]}
- question: cat?
  config: {recall_model: embedder}
  replies:
  - {content: E., request: {mentions: ["cat two\nAssistant: B.\n\nUser: cat three"], omits: [cat one, dog]}}
