about: >-
  Moonshot reports a context overflow in a wording of its own.
source: https://github.com/MoonshotAI/MoonshotAI-Cookbook/issues/18
modes: [plain]
replies:
- status: 400
  body: {error: {message: "Invalid request: max length exceeded"}}
expect: {error: context_overflow}
