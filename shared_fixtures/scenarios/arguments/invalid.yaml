about: >-
  Each fault is named by its path, and the tool does not run.
tools:
  book:
    parameters:
      type: object
      properties:
        seats: {type: integer, minimum: 1, maximum: 9}
        class: {enum: [first, second]}
        names: {type: array, maxItems: 2, items: {type: string, minLength: 2}}
      required: [seats]
      additionalProperties: false
    runs: [{seats: 2}]
replies:
- calls:
  - {name: book, error: arguments.seats is required}
  - {name: book, arguments: {seats: 10}, error: arguments.seats must be at most 9}
  - {name: book, arguments: {seats: 1.5}, error: must be of type "integer"}
  - {name: book, arguments: {seats: true}, error: must be of type "integer"}
  - {name: book, arguments: {seats: 1, class: third}, error: 'must be one of ["first","second"]'}
  - {name: book, arguments: {seats: 1, names: [Al, 😀]}, error: "arguments.names[1] must have at least 2"}
  - {name: book, arguments: {seats: 1, meal: fish}, error: "meal is unknown (the keys are: class, names, seats)"}
- calls: [{name: book, arguments: {seats: 2}}]
- content: Yes, take an umbrella.
