about: >-
  A call has no arguments, so its fragments join to an empty text. It runs, and its input goes back
  as `{}`.
source: https://github.com/BerriAI/litellm/issues/5063
protocols: [messages]
tools:
  clock: {runs: [{}], replies: [{body: It is noon.}]}
replies:
- calls: [{name: clock, result: It is noon.}]
- content: It is noon.
