about: >-
  The server embeds at most two texts at once, and says so. The batches are halved until they fit.
protocols: [chat]
config: {history_messages: 1}
embeddings: {topics: [cat], most: 2, inputs: any}
turns:
- {question: One, replies: [{content: A.}]}
- {question: Two, replies: [{content: B.}]}
- {question: My cat is Mimi., replies: [{content: C.}]}
- {question: Four, replies: [{content: D.}]}
- question: cat?
  config: {recall_model: embedder}
  replies: [{content: Mimi., request: {mentions: [My cat is Mimi.]}}]
