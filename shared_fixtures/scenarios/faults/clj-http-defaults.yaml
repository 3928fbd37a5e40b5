about: >-
  The server takes the request and says nothing. By default clj-http would wait for ever.
source: https://github.com/dakrone/clj-http/issues/585
config: {timeout_s: 2, retries: 0}
replies:
- breaks: silence
expect: {error: timeout, mentions: [within 2 s, timeout_s]}
