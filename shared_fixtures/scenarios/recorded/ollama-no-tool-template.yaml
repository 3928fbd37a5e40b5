about: >-
  Ollama 0.24, with a model that has no template for tools.
modes: [plain]
replies:
- status: 400
  content_type: application/json
  body: |+
    {"error":{"message":"registry.ollama.ai/library/smol-stock1:latest does not support tools","type":"invalid_request_error","param":null,"code":null}}
expect: {error: http_status, mentions: [does not support tools]}
