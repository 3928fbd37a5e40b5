about: >-
  A string may hold }{ and look like JSON. It is left alone.
source: https://github.com/openai/openai-agents-js/pull/712
tools:
  note:
    parameters: {properties: {a: {type: string}, b: {type: string}}}
    runs: [{a: "}{", b: '{"x": 1}'}]
replies:
- calls: [{name: note, arguments: {a: "}{", b: '{"x": 1}'}}]
- content: Yes, take an umbrella.
