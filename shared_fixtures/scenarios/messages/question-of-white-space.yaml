about: >-
  The question is one ideographic space. The server rejects a text that is all white space, so the
  agent sends it in quotes.
protocols: [messages]
question: "\u3000"
replies:
- content: Did you mean to ask something?
