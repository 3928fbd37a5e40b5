about: >-
  Of five calls, one works, one is unknown, one fails, one hangs and one loses its connection.
  Each gets its answer.
source: https://github.com/pydantic/pydantic-ai/issues/562
tools:
  fails: {runs: [{}], replies: [{status: 500, body: The disk is full.}]}
  hangs: {timeout_s: 2, runs: [{}], replies: [{breaks: silence}]}
  dies: {runs: [{}], replies: [{breaks: reset}]}
config: {tools: [get_current_weather]}
replies:
- calls:
  - {arguments: {city: Paris}}
  - {name: nothing, error: "The tools are: get_current_weather, fails, hangs, dies."}
  - {name: fails, error: "HTTP 500: The disk is full."}
  - {name: hangs, error: no result within 2 s}
  - {name: dies, error: connection to the tool failed}
- content: Yes, take an umbrella.
