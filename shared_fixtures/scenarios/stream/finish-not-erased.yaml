about: >-
  A null finish reason in a later chunk must not erase "length".
source: https://github.com/pydantic/pydantic-ai/issues/164
anyone: true
modes: [stream]
replies:
- {content: "You will not need an umbrella unless", finish: length, quirks: [filter_chunks]}
expect: {stop: truncated}
