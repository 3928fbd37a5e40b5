about: >-
  llama.cpp 9222, while it loads its model.
modes: [plain]
replies:
- status: 503
  content_type: application/json; charset=utf-8
  body: |-
    {"error":{"message":"Loading model","type":"unavailable_error","code":503}}
- content: Yes, take an umbrella.
