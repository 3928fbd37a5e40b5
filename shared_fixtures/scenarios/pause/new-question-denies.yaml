about: >-
  A new question denies what is pending. Nothing of that step runs, then or later.
config: {on_approval: pause, needs_approval: [refund]}
tools:
  find: {runs: []}
  refund: {runs: []}
turns:
- replies:
  - calls: [{name: find}, {name: refund, id: r1}]
  expect: {stop: paused}
- question: Never mind.
  replies:
  - content: Fine.
    request:
      roles: system user assistant tool tool assistant user
      mentions: [another call of this step, "this tool needs a person's approval"]
      lacks: [pause]
- job: {decisions: {r1: true}}
  replies: []
  expect: {error: bad_input}
