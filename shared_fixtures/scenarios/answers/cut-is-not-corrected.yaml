about: >-
  An answer that the server cut has no value, though it parses.
config: {answer_schema: {type: integer}}
replies:
- {content: "12", finish: length}
expect: {stop: truncated, value: null}
