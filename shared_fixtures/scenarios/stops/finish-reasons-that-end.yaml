about: >-
  These are other servers' words for a whole answer.
protocols: [chat, messages]
modes: [plain]
turns:
- replies: [{content: Whole., finish: STOP}]
- replies: [{content: Whole., finish: COMPLETE}]
- replies: [{content: Whole., finish: end_turn}]
- replies: [{content: Whole., finish: stop_sequence}]
- replies: [{content: Whole., finish: eos}]
- replies: [{content: Whole., finish: normal}]
