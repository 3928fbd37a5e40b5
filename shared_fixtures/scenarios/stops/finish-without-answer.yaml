about: >-
  A finish with no text is an error for the model, and ends nothing.
config: {tools: [finish]}
replies:
- calls: [{name: finish, error: answer is required}]
- calls: [{name: finish, arguments: {answer: " "}, error: blank}]
- content: Yes, take an umbrella.
