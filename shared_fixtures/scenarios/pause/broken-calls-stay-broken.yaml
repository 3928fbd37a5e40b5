about: >-
  The history holds broken arguments as {}, and an invented name in a mended form. Neither may run
  as that after a pause, and a call that could not run anyway asks for no decision.
protocols: [chat]
config: {on_approval: pause, needs_approval: [refund], denied_words: [everything]}
tools:
  wipe_all: {runs: []}
  refund: {parameters: {type: object, required: [order]}, runs: [{order: 7}]}
turns:
- replies:
  - calls:
    - {name: wipe_all, arguments: {only: drafts}, spelled: cut, error: JSON}
    - {name: wipe.all, error: Not run}
    - {name: refund, error: required}
    - {name: refund, arguments: {order: everything}, error: not allowed}
    - {name: refund, id: r1, arguments: {order: 7}}
  expect: {stop: paused, pending: [{id: r1}]}
- job: {decisions: {r1: true}}
  replies: [{content: Refunded.}]
