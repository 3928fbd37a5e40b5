about: >-
  The arguments are valid JSON, but a list.
anyone: true
replies:
- calls: [{text: '["Paris"]', error: not one complete JSON object}]
- content: Yes, take an umbrella.
