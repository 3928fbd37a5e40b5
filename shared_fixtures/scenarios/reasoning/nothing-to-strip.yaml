about: >-
  A complaint about reasoning is final if the request held none.
replies:
- {status: 400, body: {error: {message: reasoning_effort is unsupported}}}
expect: {error: unsupported_field}
