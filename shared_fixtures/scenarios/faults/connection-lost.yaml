about: >-
  The connection is lost in the middle of the reply.
anyone: true
replies:
- {content: "You will not need an", breaks: drop}
- content: Yes, take an umbrella.
