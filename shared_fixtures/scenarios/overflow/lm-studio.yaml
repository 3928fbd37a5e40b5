about: >-
  LM Studio reports a context overflow as a string. It sends some errors in a 200, as here.
source: https://github.com/Gitlawb/openclaude/issues/353
modes: [plain]
replies:
- status: 200
  body: {error: The prompt is greater than the context length.}
expect: {error: context_overflow}
