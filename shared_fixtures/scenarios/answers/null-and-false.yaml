about: >-
  A value that counts as false is a value all the same, and the empty schema asks only for JSON.
config: {answer_schema: {}}
turns:
- {replies: [{content: "No."}, {content: "false"}], expect: {value: false}}
- {replies: [{content: "null"}], expect: {value: null}}
