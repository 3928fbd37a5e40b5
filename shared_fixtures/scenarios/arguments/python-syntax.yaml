about: >-
  Small models write a Python dict. It is not guessed at.
anyone: true
replies:
- calls: [{text: "{'city': 'Paris'}", error: not one complete JSON object}]
- content: Yes, take an umbrella.
