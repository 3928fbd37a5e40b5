about: >-
  The first piece of a text is in the event that starts its block.
protocols: [messages]
modes: [stream]
replies:
- content: Let me look.
  calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [text_in_start]
- content: Yes, take an umbrella.
  quirks: [text_in_start]
