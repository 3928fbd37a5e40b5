about: >-
  The blocks count from 1.
protocols: [messages]
modes: [stream]
replies:
- content: Let me look.
  calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [block_index_from_one]
- content: Yes, take an umbrella.
  quirks: [block_index_from_one]
