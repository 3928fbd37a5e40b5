about: >-
  Two calls have one index, and the first has no arguments at all. Only its id tells the second apart.
mend: >-
  Begin a new call at a new id, whatever the arguments so far are.
modes: [stream]
protocols: [chat]
tools:
  ping: {runs: [{}, {}]}
replies:
- {calls: [{name: ping, arguments: {}, text: ""}, {name: ping, arguments: {}}], quirks: [zero_index]}
- content: Both answered.
