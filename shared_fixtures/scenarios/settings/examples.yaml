about: >-
  Example exchanges go after the system message in every request.
config:
  examples:
  - {role: user, content: "1+1?"}
  - role: assistant
    tool_calls: [{id: e1, type: function, function: {name: calculator, arguments: '{"expression": "1+1"}'}}]
  - {role: tool, tool_call_id: e1, content: "2"}
  - {role: assistant, content: It is 2.}
replies:
- calls: [{arguments: {city: Paris}}]
- content: Yes, take an umbrella.
  request: {roles: system user assistant tool assistant user assistant tool}
