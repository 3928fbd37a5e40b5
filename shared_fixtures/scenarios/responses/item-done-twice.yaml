about: >-
  Each item is ended twice, and the last event lists none. Each call still runs once.
protocols: [responses]
modes: [stream]
replies:
- content: Let me look.
  calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [repeated_item_done, empty_final_output]
- content: Yes, take an umbrella.
  quirks: [repeated_item_done, empty_final_output]
