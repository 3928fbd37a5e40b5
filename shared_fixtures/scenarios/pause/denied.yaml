about: >-
  A denial reaches the model, and the rest of the step runs. It holds even if the resumer's config
  would not have asked.
config: {on_approval: pause, needs_approval: [refund]}
tools:
  refund: {runs: [{order: 8}]}
turns:
- replies:
  - calls:
    - {name: refund, id: r1, arguments: {order: 7}, error: approval}
    - {name: refund, id: r2, arguments: {order: 8}}
  expect: {stop: paused}
- job: {decisions: {r1: false, r2: true}}
  config: {on_approval: ask, needs_approval: []}
  replies: [{content: One of two., request: {mentions: [was not given]}}]
  expect: {denials: [refund]}
