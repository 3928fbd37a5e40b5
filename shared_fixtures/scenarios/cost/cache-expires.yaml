about: >-
  An entry is not used after cache_s.
config: {cache_s: 0.2}
job: {conversation: null}
turns:
- replies: [{content: One.}]
- {pause_s: 0.3, replies: [{content: Two.}]}
