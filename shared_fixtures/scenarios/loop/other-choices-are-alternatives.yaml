about: >-
  The first choice has calls of its own, so those of the second are an alternative, and do not run.
tools:
  pay: {runs: [{}]}
replies:
- calls: [{id: a, name: pay}]
  body:
    choices:
    - message: {tool_calls: [{id: a, function: {name: pay, arguments: "{}"}}]}
    - message: {tool_calls: [{id: b, function: {name: pay, arguments: "{}"}}]}
- content: Paid.
