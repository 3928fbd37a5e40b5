about: >-
  An older body names insufficient_quota in its type alone.
source: https://github.com/langchain-ai/langchainjs/issues/1929
replies:
- {status: 429, body: {error: {message: No credit is left., type: insufficient_quota, code: null}}}
expect: {error: http_status}
