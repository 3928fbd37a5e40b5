about: >-
  A 400 is final.
anyone: true
replies:
- {status: 400, body: {error: {message: The temperature is too high., type: invalid_request_error}}}
expect: {error: http_status, mentions: ["400", The temperature is too high.]}
