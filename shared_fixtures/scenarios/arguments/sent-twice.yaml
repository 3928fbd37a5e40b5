about: >-
  A proxy sends the whole object twice.
source: https://github.com/openai/openai-agents-js/pull/712
anyone: true
replies:
- calls: [{arguments: {city: Paris}, spelled: repeated, result: {city: Paris}}]
- content: Yes, take an umbrella.
