about: >-
  The current turn is sent whole, even when it is longer than the window. So are the examples.
config:
  history_messages: 1
  examples: [{role: user, content: Hello}, {role: assistant, content: Hello.}]
replies:
- calls: [{arguments: {city: Paris}}]
- calls: [{arguments: {city: Paris}}]
- content: Yes, take an umbrella.
  request: {roles: system user assistant user assistant tool assistant tool}
