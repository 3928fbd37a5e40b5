about: >-
  Every block has the index 0. Each start begins a new one.
protocols: [messages]
modes: [stream]
replies:
- content: Let me look.
  calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [zero_block_index]
- content: Yes, take an umbrella.
  quirks: [zero_block_index]
