about: >-
  A tool's result is not UTF-8. The bad bytes are replaced, or Jason would refuse to encode the
  next request.
source: https://github.com/michalmuskala/jason/issues/158
tools:
  legacy: {runs: [{}], replies: [{body: "aÿb café", encoding: latin-1}]}
replies:
- calls: [{name: legacy, result: "a\ufffdb caf\ufffd"}]
- content: Yes, take an umbrella.
