about: >-
  Qwen encodes the arguments twice. One layer is taken off.
source: https://github.com/FoundationAgents/OpenManus/pull/989
anyone: true
replies:
- calls: [{arguments: {city: Paris}, spelled: encoded_twice, result: {city: Paris}}]
- content: Yes, take an umbrella.
