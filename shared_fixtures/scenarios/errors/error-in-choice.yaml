about: >-
  The error is inside the choice, beside partial text.
source: https://github.com/open-jarvis/OpenJarvis/issues/970
replies:
- body:
    choices: [{message: {role: assistant, content: You will not}, error: {code: 503, message: Busy.}}]
- content: Yes, take an umbrella.
