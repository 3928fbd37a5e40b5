about: >-
  A payment gets a 503 that invites a retry. Neither the agent nor its HTTP library sends it
  again.
source: https://github.com/erlang/otp/pull/10469
tools:
  pay: {runs: [{}], replies: [{status: 503, headers: {Retry-After: 0}}]}
replies:
- calls: [{name: pay, error: HTTP 503}]
- content: Yes, take an umbrella.
