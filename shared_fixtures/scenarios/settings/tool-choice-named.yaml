about: >-
  A named tool_choice binds the first step only.
config: {tool_choice: get_current_weather}
replies:
- calls: [{arguments: {city: Paris}}]
  request: {has: {tool_choice: {type: function, function: {name: get_current_weather}}}}
- content: Yes, take an umbrella.
  request: {lacks: [tool_choice]}
