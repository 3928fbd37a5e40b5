about: >-
  Ollama 0.24 sends an empty message when the token limit falls inside a call.
modes: [plain]
replies:
- status: 200
  content_type: application/json
  content: ""
  body: |+
    {"id":"chatcmpl-136","object":"chat.completion","created":1798218687,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":""},"finish_reason":"length"}],"usage":{"prompt_tokens":564,"completion_tokens":24,"total_tokens":588}}
expect: {stop: truncated, usage: {prompt_tokens: 564, completion_tokens: 24}}
