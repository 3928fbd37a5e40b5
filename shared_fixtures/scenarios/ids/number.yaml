about: >-
  The id is a number.
anyone: true
replies:
- calls: [{arguments: {city: Paris}, id: 7}]
- content: Yes, take an umbrella.
