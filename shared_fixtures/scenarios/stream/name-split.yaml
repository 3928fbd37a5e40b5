about: >-
  The name comes in two pieces.
source: https://github.com/NousResearch/hermes-agent/pull/12230
anyone: true
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}], quirks: [split_name]}
- content: Yes, take an umbrella.
