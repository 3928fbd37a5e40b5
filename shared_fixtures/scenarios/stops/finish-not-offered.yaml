about: >-
  finish is opt-in.
replies:
- calls: [{name: finish, arguments: {answer: Take one.}, error: no tool named}]
- content: Yes, take an umbrella.
