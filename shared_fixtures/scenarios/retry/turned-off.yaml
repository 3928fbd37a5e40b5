about: >-
  With retries set to 0, there is one attempt.
config: {retries: 0}
replies:
- status: 500
expect: {error: http_status}
