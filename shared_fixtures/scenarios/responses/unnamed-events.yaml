about: >-
  No event has an `event:` line. The type is in its data.
protocols: [responses]
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [unnamed_events]
- content: Yes, take an umbrella.
  quirks: [unnamed_events]
