about: >-
  The seconds have a fraction.
source: https://github.com/openai/openai-python/issues/957
anyone: true
replies:
- {status: 503, headers: {Retry-After: "1.5"}, wait_s: 1.5}
- content: Yes, take an umbrella.
