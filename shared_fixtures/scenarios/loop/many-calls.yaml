about: >-
  One reply holds twenty calls.
anyone: true
replies:
- calls: [{arguments: {city: Paris}, times: 20}]
- content: Yes, take an umbrella.
