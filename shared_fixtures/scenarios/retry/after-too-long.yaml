about: >-
  A wait of an hour ends the turn at once, and the error says why.
source: https://github.com/openai/openai-python/issues/957
replies:
- {status: 429, headers: {Retry-After: 3600}}
expect: {error: http_status, mentions: [3600 s, limit of 120 s]}
