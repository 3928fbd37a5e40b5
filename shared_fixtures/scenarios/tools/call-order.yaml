about: >-
  The slow call is first, and so is its result.
tools:
  slow: {runs: [{}], replies: [{body: slow, delay_s: 0.3}]}
  quick: {runs: [{}], replies: [{body: quick}]}
replies:
- calls: [{name: slow, result: slow}, {name: quick, result: quick}]
- content: Yes, take an umbrella.
