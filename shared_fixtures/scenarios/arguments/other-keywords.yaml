about: >-
  Keywords that are not enforced still reach the model.
tools:
  note:
    parameters:
      properties: {code: {type: string, pattern: "^[0-9]+$"}}
      patternProperties: {"^x-": {}}
      additionalProperties: false
    runs: [{code: abc, x-extra: 1}]
replies:
- calls: [{name: note, arguments: {code: abc, x-extra: 1}}]
  request: {has: {tools: [{function: {parameters: {properties: {code: {pattern: "^[0-9]+$"}}}}}]}}
- content: Yes, take an umbrella.
