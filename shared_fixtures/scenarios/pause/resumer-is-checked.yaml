about: >-
  An approval gives no rights. The tool runs only if the resumer's own role has it.
protocols: [chat]
config: {on_approval: pause, needs_approval: [refund], roles: {staff: [find, refund], guest: [find]}}
tools:
  find: {runs: []}
  refund: {runs: []}
turns:
- job: {role: staff}
  replies:
  - calls: [{name: refund, id: r1, error: no tool named}]
  expect: {stop: paused}
- job: {role: guest, decisions: {r1: true}}
  replies: [{content: I may not.}]
  expect: {denials: [refund]}
