about: >-
  An idempotent tool is run again after a temporary fault.
tools:
  read:
    idempotent: true
    runs: [{}, {}, {}]
    replies: [{status: 503}, {breaks: reset}, {body: found}]
replies:
- calls: [{name: read, result: found}]
- content: Yes, take an umbrella.
