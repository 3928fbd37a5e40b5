about: >-
  Older bodies say so in the type alone.
source: https://github.com/langchain-ai/langchainjs/issues/1929
replies:
- {status: 429, body: {error: {message: No credit is left., type: insufficient_quota, code: null}}}
expect: {error: http_status}
