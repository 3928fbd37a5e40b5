about: >-
  LM Studio reports the overflow as a string, even in a 200.
source: https://github.com/Gitlawb/openclaude/issues/353
modes: [plain]
replies:
- status: 200
  body: {error: The prompt is greater than the context length.}
expect: {error: context_overflow}
