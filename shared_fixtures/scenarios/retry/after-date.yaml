about: >-
  Retry-After is a date.
source: https://github.com/openai/openai-python/issues/957
anyone: true
replies:
- {status: 429, headers: {Retry-After: "{in 3 s}"}, wait_s: 2}
- content: Yes, take an umbrella.
