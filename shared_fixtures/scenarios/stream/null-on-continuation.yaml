about: >-
  Others send null in their place.
source: https://github.com/anomalyco/opencode/issues/37841
anyone: true
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}], quirks: [null_fields]}
- content: Yes, take an umbrella.
