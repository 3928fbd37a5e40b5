about: >-
  llama.cpp 9222, asked at a base URL with /v1 twice.
modes: [plain]
replies:
- status: 404
  content_type: application/json; charset=utf-8
  body: |-
    {"error":{"message":"File Not Found","type":"not_found_error","code":404}}
expect: {error: http_status, mentions: [ends in /v1]}
