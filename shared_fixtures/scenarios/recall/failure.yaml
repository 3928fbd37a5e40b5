about: >-
  When embedding fails, the turn goes on without recall and says so. The next one catches up.
config: {history_messages: 1, recall_model: embedder}
embeddings: {topics: [cat], failing: [1], inputs: any}
turns:
- {question: My cat is Mimi., replies: [{content: Nice.}]}
- {question: "cat?", replies: [{content: No idea., request: {omits: [Mimi]}}], expect: {warnings: [not recalled, not loaded]}}
- {question: "cat?", replies: [{content: Mimi., request: {mentions: [Mimi]}}]}
