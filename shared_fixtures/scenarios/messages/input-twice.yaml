about: >-
  A call starts with its whole input, and the fragments then repeat it.
protocols: [messages]
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [input_twice]
- content: Yes, take an umbrella.
  quirks: [input_twice]
