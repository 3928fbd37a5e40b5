about: >-
  One call that works starts the count of failed steps again.
config: {max_steps: 6}
replies:
- {calls: [{name: nothing, error: no tool}], times: 2}
- calls: [{name: nothing, error: no tool}, {arguments: {city: Paris}}]
- {calls: [{name: nothing, error: no tool}], times: 2}
- content: Yes, take an umbrella.
