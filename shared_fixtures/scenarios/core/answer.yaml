about: >-
  The model answers at once, with no tool.
anyone: true
question: Say hello.
replies:
- content: Hello there.
