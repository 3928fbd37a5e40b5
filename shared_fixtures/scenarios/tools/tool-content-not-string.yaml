about: >-
  An empty result, a null and an object all go back as strings.
source: https://github.com/nextcloud/integration_openai/pull/360
tools:
  empty: {runs: [{}], replies: [{status: 204}]}
  nothing: {runs: [{}], replies: [{body: "null"}]}
  sum: {runs: [{}], replies: [{body: {sum: 5}}]}
replies:
- calls:
  - {name: empty, result: ""}
  - {name: nothing, result: "null"}
  - {name: sum, result: '{"sum": 5}'}
- content: Yes, take an umbrella.
