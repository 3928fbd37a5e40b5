about: >-
  With answer_schema, the model is told the schema, and the result has the answer as a value.
config:
  answer_schema:
    type: object
    properties: {rain: {type: boolean}, millimetres: {type: number, minimum: 0}}
    required: [rain]
replies:
- calls: [{arguments: {city: Paris}}]
  request: {mentions: ['"required":["rain"]']}
- content: '{"rain": true, "millimetres": 2.0}'
expect: {value: {rain: true, millimetres: 2}}
