about: >-
  The last allowed reply still has calls. They are answered as not run, and the turn is closed.
config: {max_steps: 2}
tools:
  note: {runs: [{n: 1}]}
replies:
- calls: [{name: note, arguments: {n: 1}}]
- calls: [{name: note, arguments: {n: 2}, error: step limit}]
expect: {stop: max_steps}
