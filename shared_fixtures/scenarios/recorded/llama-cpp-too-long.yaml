about: >-
  llama.cpp 9222, with more input than its context holds.
modes: [plain]
replies:
- status: 400
  content_type: application/json; charset=utf-8
  body: |-
    {"error":{"code":400,"message":"request (3234 tokens) exceeds the available context size (2048 tokens), try increasing it","type":"exceed_context_size_error","n_prompt_tokens":3234,"n_ctx":2048}}
expect: {error: context_overflow}
