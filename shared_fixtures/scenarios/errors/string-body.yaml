about: >-
  LM Studio's error is a string.
source: https://github.com/Gitlawb/openclaude/issues/353
replies:
- {status: 400, body: {error: No model is loaded.}}
expect: {error: http_status, mentions: ["400: No model is loaded."]}
