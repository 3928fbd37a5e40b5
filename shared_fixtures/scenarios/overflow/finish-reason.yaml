about: >-
  GLM reports the overflow as a finish reason.
source: https://github.com/mozilla-ai/any-llm/pull/1204
replies:
- {content: "", finish: model_context_window_exceeded, fails: true}
expect: {error: context_overflow}
