about: >-
  JSON that an agent writes into a string has one spelling: compact, sorted by code point, with no
  exponents.
protocols: [chat]
tools:
  note: {runs: [{z: 1.0e+21, "😀": 1.0e-7, "～": "\u001f/é", a: [2, 0.5]}]}
replies:
- calls: [{name: note, arguments: {z: 1.0e+21, "😀": 1.0e-7, "～": "\u001f/é", a: [2.0, 0.5]}, spelled: object}]
- content: Yes, take an umbrella.
  request:
    last:
    - tool_calls: [{function: {arguments: '{"a":[2,0.5],"z":1000000000000000000000,"～":"\u001F/é","😀":0.0000001}'}}]
    - role: tool
