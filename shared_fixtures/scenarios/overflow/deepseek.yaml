about: >-
  DeepSeek reports a context overflow in words, with no code for it.
source: https://github.com/evalstate/fast-agent/issues/621
modes: [plain]
replies:
- status: 400
  body: {error: {message: "The Maximum Context Length is 65536 tokens.", code: invalid_request_error}}
expect: {error: context_overflow}
