about: >-
  A 200 has an empty list of choices.
anyone: true
replies:
- body: {id: g1, object: chat.completion, choices: []}
- content: Yes, take an umbrella.
