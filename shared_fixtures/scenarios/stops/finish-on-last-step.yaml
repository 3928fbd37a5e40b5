about: >-
  finish needs no further reply, so it counts on the last step too.
config: {tools: [get_current_weather, finish], max_steps: 1}
replies:
- calls:
  - {arguments: {city: Paris}, error: step limit}
  - {name: finish, arguments: {answer: Take one.}}
expect: {answer: Take one.}
