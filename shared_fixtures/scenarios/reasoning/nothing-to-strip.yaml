about: >-
  The same complaint, about a request with no reasoning in it, is final.
replies:
- {status: 400, body: {error: {message: reasoning_effort is unsupported}}}
expect: {error: unsupported_field}
