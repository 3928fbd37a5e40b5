about: >-
  Without the tool, the system message says nothing of plans.
replies:
- calls: [{name: plan, arguments: {steps: [{step: Guess}]}, error: no tool named}]
  request: {omits: [plan]}
- content: Yes, take an umbrella.
