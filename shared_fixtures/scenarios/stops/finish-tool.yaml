about: >-
  A call of finish gives the answer. The other calls of that reply still run.
config: {tools: [get_current_weather, finish]}
replies:
- calls:
  - {name: finish, arguments: {answer: Take one.}, result: Done.}
  - {arguments: {city: Paris}}
expect: {answer: Take one.}
