about: >-
  Gemini reports a context overflow by the input token count.
source: https://github.com/google-gemini/gemini-cli/issues/6678
modes: [plain]
replies:
- status: 400
  body: [{error: {code: 400, message: The input token count is too high., status: INVALID_ARGUMENT}}]
expect: {error: context_overflow}
