about: >-
  A call is announced with all its arguments, and the deltas then repeat them.
protocols: [responses]
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [arguments_in_added, empty_final_output]
- content: Yes, take an umbrella.
  quirks: [arguments_in_added, empty_final_output]
