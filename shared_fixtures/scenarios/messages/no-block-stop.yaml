about: >-
  No event ends a block. The stop reason ends them all.
protocols: [messages]
modes: [stream]
replies:
- content: Let me look.
  calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [no_block_stop]
- content: Yes, take an umbrella.
  quirks: [no_block_stop]
