about: >-
  A 401 is final. The error says which variable to set, and does not repeat the key that the
  server quotes.
anyone: true
replies:
- {status: 401, body: {error: {message: "Wrong key: sk-loopcheck-dummy-key", code: invalid_api_key}}}
expect: {error: http_status, mentions: [LLM_API_KEY, "Wrong key: ***"]}
