about: >-
  With room for one step only, two identical steps make two identical requests. Both calls are
  still answered.
config: {context_tokens: 1}
replies:
- {calls: [{arguments: {city: Paris}, id: c1}], times: 2}
- content: Yes, take an umbrella.
  request: {roles: system user assistant tool}
