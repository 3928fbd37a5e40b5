about: >-
  An answer that comes through the finish tool is checked and corrected too.
config:
  tools: [finish]
  answer_schema:
    type: object
    properties: {rain: {type: boolean}, millimetres: {type: number, minimum: 0}}
    required: [rain]
replies:
- {calls: [{name: finish, arguments: {answer: Yes.}, error: not one JSON value}], times: 3}
- calls: [{name: finish, arguments: {answer: '{"rain": true}'}}]
expect: {stop: answer, answer: '{"rain": true}', value: {rain: true}}
