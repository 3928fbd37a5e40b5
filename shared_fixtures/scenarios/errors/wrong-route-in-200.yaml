about: >-
  LM Studio answers an unknown path with a 200.
source: https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/618
replies:
- {body: {error: Unexpected endpoint or method.}, times: 3}
expect: {error: http_status, mentions: [/v1/chat/completions, Unexpected endpoint]}
