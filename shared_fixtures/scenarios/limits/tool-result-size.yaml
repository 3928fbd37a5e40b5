about: >-
  A tool's result that never ends is an error for the model.
heavy: true
modes: [plain]
tools:
  dump: {runs: [{}], replies: [{endless: {$repeat: [x, 65536]}}]}
replies:
- calls: [{name: dump, error: larger than 4194304 bytes}]
- content: Yes, take an umbrella.
