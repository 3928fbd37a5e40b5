about: >-
  A server that reports no usage does not escape the cap: the estimate counts instead.
config: {run_tokens: 100}
replies:
- {calls: [{arguments: {city: Paris}}], usage: null}
expect: {stop: budget}
