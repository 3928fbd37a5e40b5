about: >-
  Each turn outside the window is embedded once. The nearest comes back, and an unrelated one does
  not.
config: {history_messages: 1, recall_model: embedder}
embeddings:
  topics: [cat, train]
  inputs:
  - ["User: My cat is Mimi.\nAssistant: Nice.", My train is at 9.]
  - ["User: My train is at 9.\nAssistant: Noted.", "What is my cat called?"]
turns:
- {question: My cat is Mimi., replies: [{content: Nice.}]}
- {question: My train is at 9., replies: [{content: Noted., request: {omits: [Mimi]}}]}
- question: What is my cat called?
  replies:
  - {calls: [{arguments: {city: Paris}}], request: {mentions: [My cat is Mimi.], omits: [train]}}
  - {content: Mimi., request: {mentions: [My cat is Mimi.]}}
