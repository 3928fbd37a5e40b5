about: >-
  So is a 429.
anyone: true
replies:
- {status: 429, body: {error: {message: Slow down., code: rate_limit_exceeded}}}
- content: Yes, take an umbrella.
