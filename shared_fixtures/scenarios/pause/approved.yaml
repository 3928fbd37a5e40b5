about: >-
  A step with a call that needs approval runs none of its calls. Once it is approved each runs once,
  and a second approval is refused.
config: {on_approval: pause, needs_approval: [refund]}
tools:
  find: {runs: [{order: 6}, {order: 7}]}
  refund:
    parameters: {type: object, properties: {order: {type: integer}, currency: {default: EUR}}}
    runs: [{order: 7, currency: EUR}]
turns:
- replies:
  - calls: [{name: find, arguments: {order: 6}}]
  - calls: [{name: find, arguments: {order: 7}}, {name: refund, id: r1, arguments: {order: "7"}}]
    message: {reasoning_content: It was broken.}
  expect:
    stop: paused
    pending: [{id: r1, name: refund, arguments: {order: 7, currency: EUR}}]
- job: {decisions: {r1: true}}
  replies:
  - content: Refunded.
    request: {roles: system user assistant tool assistant tool tool, lacks: [pause]}
- job: {decisions: {r1: true}}
  replies: []
  expect: {error: bad_input, mentions: [decided already]}
