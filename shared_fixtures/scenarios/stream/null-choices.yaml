about: >-
  The usage chunk has null for its choices.
source: https://github.com/pydantic/pydantic-ai/issues/164
anyone: true
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [null_choices]
