about: >-
  Some servers report no usage.
anyone: true
replies:
- {calls: [{arguments: {city: Paris}}], usage: null}
- content: Yes, take an umbrella.
  usage: null
