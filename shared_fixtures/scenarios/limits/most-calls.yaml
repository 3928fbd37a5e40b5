about: >-
  A reply with 128 calls is within the limit.
replies:
- {calls: [{arguments: {city: Paris}, times: 128}], quirks: [whole_calls]}
- content: Yes, take an umbrella.
