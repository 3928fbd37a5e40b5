about: >-
  Some servers report no usage.
mend: >-
  Treat usage as optional.
anyone: true
replies:
- {calls: [{arguments: {city: Paris}}], usage: null}
- content: Yes, take an umbrella.
  usage: null
