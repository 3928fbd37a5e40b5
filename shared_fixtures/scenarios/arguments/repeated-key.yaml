about: >-
  Of a repeated key, the last counts, as it does on the servers.
tools:
  note: {runs: [{n: 2}]}
replies:
- calls: [{name: note, text: '{"n": 1, "n": 2}'}]
- content: Yes, take an umbrella.
