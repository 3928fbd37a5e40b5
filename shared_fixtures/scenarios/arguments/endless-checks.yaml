about: >-
  No pattern and no $ref can hang a check. One that is given up runs no tool.
modes: [plain]
heavy: true
tools:
  note:
    parameters:
      type: object
      $defs:
        Sum: {properties: {op: {const: add}, left: {$ref: "#/$defs/Tree"}}, required: [op]}
        Half: {properties: {op: {const: half}, left: {$ref: "#/$defs/Tree"}}, required: [op]}
        Tree: {oneOf: [{$ref: "#/$defs/Half"}, {$ref: "#/$defs/Sum"}]}
      properties:
        nested: {pattern: '^(a+)+$'}
        square: {pattern: '(?=.*b)'}
        circle: {$ref: "#/properties/circle"}
        tree: {$ref: "#/$defs/Tree"}
    runs: any
replies:
- calls:
  - {name: note, arguments: {nested: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!}, error: nested must match}
  - {name: note, arguments: {square: {$repeat: [a, 200000]}}, error: would take too long to check}
  - {name: note, arguments: {circle: 1}, error: would take too long to check}
  - name: note
    arguments:
      tree: {op: add, left: {op: add, left: {op: add, left: {op: add, left: {op: add, left: {op: add,
        left: {op: add, left: {op: add, left: {op: add, left: {op: add, left: {op: add, left: {op: add,
        left: {op: add, left: {op: add, left: {op: add, left: {op: add, left: {op: add, left: {op: add,
        left: {op: add, left: {op: half}}}}}}}}}}}}}}}}}}}}
- content: Yes, take an umbrella.
