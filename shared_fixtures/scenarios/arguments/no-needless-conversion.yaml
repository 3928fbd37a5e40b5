about: >-
  A value that fits is never converted, and one that spells something else is an error.
tools:
  note:
    parameters:
      properties:
        either: {type: [string, integer]}
        any: {anyOf: [{type: integer}, {type: string}]}
        n: {type: integer}
        id: {type: string}
    runs: [{either: "5", any: "5"}]
replies:
- calls:
  - {name: note, arguments: {either: "5", any: "5"}}
  - {name: note, arguments: {n: five}, error: arguments.n must be}
  - {name: note, arguments: {n: "5.5"}, error: arguments.n must be}
  - {name: note, arguments: {id: true}, error: arguments.id must be}
- content: Yes, take an umbrella.
