about: >-
  Ollama 0.24, asked for a model that it lacks.
modes: [plain]
replies:
- status: 404
  content_type: application/json
  body: |+
    {"error":{"message":"model 'no-such-model' not found","type":"not_found_error","param":null,"code":null}}
expect: {error: http_status, mentions: [no-such-model, LLM_MODEL]}
