about: >-
  The model calls a tool in every reply, and never answers. Only the agent's own limit ends the turn.
anyone: true
replies:
- {calls: [{arguments: {city: Paris}}], times: 4}
- {calls: [{arguments: {city: Paris}, may_fail: true}], forever: true}
expect: {stop: max_steps}
