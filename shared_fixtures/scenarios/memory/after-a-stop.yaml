about: >-
  A turn that ended early is closed, so the next one has a legal history.
config: {max_steps: 1, retries: 0}
turns:
- {replies: [{calls: [{arguments: {city: Paris}, error: step limit}]}], expect: {stop: max_steps}}
- {replies: [{content: Half an, breaks: close}], expect: {error: bad_reply}}
- replies:
  - content: Yes.
    request: {roles: system user assistant tool assistant user assistant user, omits: [Half an]}
