about: >-
  A required call binds the first step only, or the model could never answer.
config: {tool_choice: required}
replies:
- calls: [{arguments: {city: Paris}}]
  request: {has: {tool_choice: required}}
- content: Yes, take an umbrella.
  request: {lacks: [tool_choice]}
