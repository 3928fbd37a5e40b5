about: >-
  A reply with more than 128 calls runs none of them.
tools:
  note: {runs: []}
replies:
- {calls: [{name: note, times: 129}], fails: true, quirks: [whole_calls]}
expect: {error: limit, mentions: [calls_in_reply]}
