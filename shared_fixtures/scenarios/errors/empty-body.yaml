about: >-
  A 200 has no body.
anyone: true
replies:
- body: ""
- content: Yes, take an umbrella.
