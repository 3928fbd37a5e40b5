about: >-
  The steps run out before an answer fits. The stored turn is one that the next can follow.
config:
  max_steps: 2
  answer_schema:
    type: object
    properties: {rain: {type: boolean}, millimetres: {type: number, minimum: 0}}
    required: [rain]
turns:
- replies: [{content: Yes., times: 2}]
  expect: {stop: max_steps, value: null}
- replies:
  - content: '{"rain": true}'
    request: {roles: system user assistant user assistant user assistant user}
  expect: {value: {rain: true}}
