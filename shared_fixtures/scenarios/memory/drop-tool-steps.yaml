about: >-
  Earlier turns keep their question and conclusion. The current one keeps everything.
config: {drop_tool_steps: true}
turns:
- replies: [{calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]}, {content: Rain in Paris.}]
- replies:
  - calls: [{arguments: {city: Paris}}]
  - {content: Yes., request: {roles: system user assistant user assistant tool, mentions: [Rain in Paris.]}}
