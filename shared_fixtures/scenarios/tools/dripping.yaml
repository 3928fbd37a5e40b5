about: >-
  A tool's timeout covers its whole result, not each read.
modes: [plain]
tools:
  drip: {timeout_s: 2, runs: [{}], replies: [{endless: x, drip_s: 0.1}]}
replies:
- calls: [{name: drip, error: no result within 2 s}]
- content: Yes, take an umbrella.
