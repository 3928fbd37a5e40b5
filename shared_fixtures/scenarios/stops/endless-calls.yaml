about: >-
  A model that never stops calling is stopped after five steps.
replies:
- {calls: [{arguments: {city: Paris}}], times: 4}
- calls: [{arguments: {city: Paris}, error: step limit}]
expect: {stop: max_steps}
