about: >-
  Not even an idempotent tool is run again after a final error.
tools:
  read: {idempotent: true, runs: [{}], replies: [{status: 404, body: No such order.}]}
replies:
- calls: [{name: read, error: "HTTP 404: No such order."}]
- content: Yes, take an umbrella.
