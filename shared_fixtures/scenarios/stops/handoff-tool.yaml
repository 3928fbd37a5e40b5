about: >-
  A call of handoff ends the turn with the model's reason.
config: {tools: [handoff]}
replies:
- calls: [{name: handoff, arguments: {reason: A refund needs a person.}}]
expect: {stop: handoff, answer: A refund needs a person.}
