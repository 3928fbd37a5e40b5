about: >-
  One bucket serves all conversations, and retries too. After a burst of two, a request leaves
  every half second.
config: {requests_per_minute: 120, request_burst: 2}
job: {conversation: null}
turns:
- replies: [{calls: [{arguments: {city: Paris}}]}, {content: One.}]
- replies:
  - {status: 500, request: {not_before_s: 0.49}}
  - {content: Two., request: {not_before_s: 0.99}}
