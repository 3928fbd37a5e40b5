about: >-
  No event has an `event:` line, and `[DONE]` comes last, as in chat completions.
protocols: [messages]
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [unnamed_events, done_marker]
- content: Yes, take an umbrella.
  quirks: [unnamed_events, done_marker]
