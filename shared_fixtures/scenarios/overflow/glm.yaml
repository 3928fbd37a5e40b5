about: >-
  GLM reports a context overflow with a code and a phrase of its own.
source: https://github.com/mangowhoiscloud/geode/pull/668
modes: [plain]
replies:
- status: 400
  body: {error: {code: "1261", message: Prompt exceeds max length}}
expect: {error: context_overflow}
