about: >-
  Each bad answer is sent back with what is wrong, and counts as a step. Three are no handoff.
config:
  answer_schema:
    type: object
    properties: {rain: {type: boolean}, millimetres: {type: number, minimum: 0}}
    required: [rain]
replies:
- content: "```json\n{\"rain\": true}\n```"
- content: '{"rain": "yes"}'
  request: {last: [{role: user}], mentions: [it is not one JSON value]}
- content: '{"rain": true, "millimetres": -1}'
  request: {mentions: [answer.rain must be of type]}
- content: '{"rain": false}'
  request: {mentions: [answer.millimetres must be at least 0]}
expect: {steps: 4, value: {rain: false}}
