about: >-
  Kimi reports a context overflow as the model's token limit.
source: https://github.com/MoonshotAI/kimi-cli/issues/2011
modes: [plain]
replies:
- status: 400
  body: {error: {message: "The request exceeded model token limit: 8192", type: invalid_request_error}}
expect: {error: context_overflow}
