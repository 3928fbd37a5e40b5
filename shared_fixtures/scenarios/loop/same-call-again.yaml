about: >-
  The model makes the same call in two steps. Both are answered.
anyone: true
replies:
- calls: [{arguments: {city: Paris}}]
- calls: [{arguments: {city: Paris}}]
- content: Yes, take an umbrella.
