about: >-
  A wait of an hour ends the turn at once, and the error says why.
source: https://github.com/letterstory/lettertrace/pull/34
replies:
- {status: 429, headers: {Retry-After: 3600}}
expect: {error: http_status, mentions: [3600 s, limit of 120 s]}
