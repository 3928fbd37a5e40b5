about: >-
  A turn can pause again, and its step limit counts across pauses. The last step runs no tool, so it
  asks for no decision.
protocols: [chat]
config: {on_approval: pause, needs_approval: [refund], max_steps: 3}
tools:
  refund: {runs: [{order: 1}, {order: 2}]}
turns:
- replies: [{calls: [{name: refund, id: r1, arguments: {order: 1}}]}]
  expect: {stop: paused}
- job: {decisions: {r1: true}}
  replies: [{calls: [{name: refund, id: r2, arguments: {order: 2}}]}]
  expect: {stop: paused, pending: [{id: r2}]}
- job: {decisions: {r2: true}}
  replies: [{calls: [{name: refund, id: r3, arguments: {order: 3}, error: step limit}]}]
  expect: {stop: max_steps}
