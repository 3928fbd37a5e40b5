about: >-
  The calls of one reply run at once. This tool answers none until all six have come.
tools:
  meet: {together: 6, runs: [{}, {}, {}, {}, {}, {}]}
replies:
- calls: [{name: meet, times: 6}]
- content: Yes, take an umbrella.
