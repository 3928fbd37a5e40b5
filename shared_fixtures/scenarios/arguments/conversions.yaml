about: >-
  A string that spells the wanted number, boolean, list or object becomes it, and an integer
  becomes a wanted string.
source: https://github.com/NousResearch/hermes-agent/pull/9728
tools:
  note:
    parameters:
      properties:
        n: {type: integer}
        x: {type: number}
        flag: {type: boolean}
        list: {type: array, items: {type: integer}}
        map: {type: object}
        id: {type: string}
        maybe: {anyOf: [{type: "null"}, {type: integer}]}
    runs: [{n: 5, x: 0.25, flag: false, list: [1, 2], map: {a: 1}, id: "42", maybe: 7}]
replies:
- calls:
  - name: note
    arguments: {n: "5", x: "2.5e-1", flag: "false", list: '[1, "2"]', map: '{"a": 1}', id: 42, maybe: "7"}
- content: Yes, take an umbrella.
