about: >-
  Ollama 0.24, asked at a base URL with /v1 twice.
modes: [plain]
replies:
- status: 404
  content_type: text/plain
  body: |-
    404 page not found
expect: {error: http_status, mentions: [ends in /v1]}
