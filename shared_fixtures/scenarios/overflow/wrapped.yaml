about: >-
  A gateway wraps the error in a string, under a 500. It is not retried like other 500s.
source: https://github.com/getkimchi/kimchi/issues/794
modes: [plain]
replies:
- status: 500
  body: {detail: '{"object": "error", "message": "The input is longer than the model''s context length."}'}
expect: {error: context_overflow}
