about: >-
  A null setting is the default.
config: {temperature: null, max_steps: null, tools: null}
replies:
- calls: [{arguments: {city: Paris}}]
  request: {lacks: [temperature]}
- content: Yes, take an umbrella.
