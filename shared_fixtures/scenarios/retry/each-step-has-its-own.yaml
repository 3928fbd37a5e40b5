about: >-
  Retries are counted for each request, not for the whole turn.
config: {retries: 1}
replies:
- status: 502
- calls: [{arguments: {city: Paris}}]
- status: 529
- content: Yes, take an umbrella.
