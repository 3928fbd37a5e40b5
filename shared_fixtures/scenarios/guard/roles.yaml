about: >-
  A role sees only its own tools. Calling another's is denied, in words that do not show that it
  exists.
config:
  tools: [calculator]
  roles: {guest: [calculator], admin: [calculator, refund], nobody: []}
job: {conversation: null}
tools:
  refund: {runs: [{by: admin}]}
turns:
- job: {user: bob, role: guest}
  replies:
  - calls: [{name: refund, arguments: {by: guest}, error: 'no tool named "refund". The tools are: calculator.'}]
    request: {tools: [calculator]}
  - content: I cannot.
  expect: {denials: [refund]}
- job: {user: ann, role: admin}
  replies:
  - {calls: [{name: refund, arguments: {by: admin}}], request: {tools: [calculator, refund]}}
  - content: Done.
  expect: {denials: []}
- job: {role: nobody}
  replies: [{content: Yes., request: {lacks: [tools]}}]
