about: >-
  A 500 is temporary.
anyone: true
replies:
- {status: 500, body: {error: {message: Something went wrong.}}}
- content: Yes, take an umbrella.
