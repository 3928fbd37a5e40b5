about: >-
  Decisions that are partial, or name another call, run nothing and leave the pause as it was.
protocols: [chat]
config: {on_approval: pause, needs_approval: [refund]}
tools:
  refund: {runs: [{order: 7}, {order: 8}]}
turns:
- job: {decisions: {r1: true}}
  replies: []
  expect: {error: bad_input, mentions: [No call]}
- replies:
  - calls: [{name: refund, id: r1, arguments: {order: 7}}, {name: refund, id: r2, arguments: {order: 8}}]
  expect: {stop: paused}
- job: {decisions: {r1: true}}
  replies: []
  expect: {error: bad_input, mentions: ["r1, r2"]}
- job: {decisions: {r1: true, r2: true, r3: true}}
  replies: []
  expect: {error: bad_input, mentions: ["r1, r2"]}
- job: {decisions: {r1: true, r2: "no"}}
  replies: []
  expect: {error: bad_input, mentions: [boolean]}
- job: {decisions: {r1: true, r2: true}}
  replies: [{content: Both.}]
