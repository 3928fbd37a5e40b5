about: >-
  xAI reports a context overflow by the prompt length.
source: https://github.com/cline/cline/issues/3120
modes: [plain]
replies:
- status: 400
  body: {error: The maximum prompt length is 131072.}
expect: {error: context_overflow}
