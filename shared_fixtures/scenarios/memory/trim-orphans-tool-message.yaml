about: >-
  The last four messages would begin with a tool result whose call is gone. The turn goes whole
  instead.
source: https://github.com/langchain-ai/langchain/issues/33245
config: {history_messages: 4}
turns:
- replies: [{calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]}, {content: Rain and sun.}]
- replies: [{content: Yes., request: {roles: system user}}]
