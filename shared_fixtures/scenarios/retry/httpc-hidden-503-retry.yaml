about: >-
  Every request gets a 503 with a Retry-After. httpc would repeat it unasked; the mock must see
  exactly three.
source: https://github.com/erlang/otp/pull/10469
replies:
- {status: 503, headers: {Retry-After: 0}, body: {error: {message: Overloaded.}}, times: 3}
expect: {error: http_status, mentions: ["503", Overloaded.]}
