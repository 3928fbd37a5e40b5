about: >-
  A trim takes a step's reasoning with it. An answer that stays keeps its own.
source: https://github.com/continuedev/continue/issues/8933
protocols: [responses]
config: {drop_tool_steps: true}
turns:
- replies:
  - {calls: [{arguments: {city: Paris}}], message: {reasoning_content: I need the weather.}}
  - {content: Rain in Paris., message: {reasoning_content: It is wet.}}
- replies:
  - {content: Yes., request: {roles: system user assistant user}}
