about: >-
  Null stands for no calls, too.
anyone: true
replies:
- content: Yes, take an umbrella.
  message: {tool_calls: null, function_call: null, annotations: []}
