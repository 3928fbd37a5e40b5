about: >-
  The connection is closed before any reply.
anyone: true
replies:
- breaks: reset
- content: Yes, take an umbrella.
