about: >-
  The second fragment begins as the first does, but the two join into one object. That reading wins.
modes: [stream]
tools:
  note: {runs: [{key: {key: a}}]}
replies:
- calls: [{id: a, name: note, arguments: {key: {key: a}}}]
  deltas:
  - tool_calls: [{index: 0, id: a, function: {name: note, arguments: '{"key":'}}]
  - tool_calls: [{index: 0, function: {arguments: '{"key":"a"}}'}}]
- content: Noted.
