about: >-
  The stream closes after the stop reason, without `message_stop`. Nothing is missing.
protocols: [messages]
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [no_message_stop]
- content: Yes, take an umbrella.
  quirks: [no_message_stop]
