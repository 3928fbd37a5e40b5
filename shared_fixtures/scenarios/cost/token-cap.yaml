about: >-
  Two steps spend the turn's 30 tokens, so there is no third. The next turn starts afresh.
config: {run_tokens: 30}
turns:
- {replies: [{calls: [{arguments: {city: Paris}}], times: 2}], expect: {stop: budget}}
- replies: [{content: Yes.}]
