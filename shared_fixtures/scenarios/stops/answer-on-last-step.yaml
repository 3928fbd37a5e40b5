about: >-
  An answer on the last allowed step is an answer.
config: {max_steps: 2}
replies:
- calls: [{arguments: {city: Paris}}]
- content: Yes, take an umbrella.
