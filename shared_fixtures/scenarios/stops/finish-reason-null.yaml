about: >-
  A whole reply has no finish reason.
anyone: true
modes: [plain]
replies:
- content: Yes, take an umbrella.
  finish: null
