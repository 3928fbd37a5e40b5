about: >-
  A gateway knows the input tokens only at the end. The last counts replace the first.
protocols: [messages]
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [usage_at_end]
- content: Yes, take an umbrella.
  quirks: [usage_at_end]
