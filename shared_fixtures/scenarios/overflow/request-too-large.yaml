about: >-
  Groq and OpenAI refuse a request that is larger than a minute's allowance. No wait would be enough,
  so it is made smaller.
turns:
- {question: One, replies: [{content: A.}]}
- question: Two
  replies:
  - status: 413
    body: {error: {code: rate_limit_exceeded, message: "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 9000, please reduce your message size and try again."}}
    shrinks: true
  - {content: B., request: {roles: system user}}
- question: Three
  replies:
  - status: 429
    body: {error: {code: rate_limit_exceeded, message: "Request too large for m on tokens per min (TPM): Limit 30000, Requested 50000."}}
    shrinks: true
  - {content: C., request: {roles: system user assistant user}}
