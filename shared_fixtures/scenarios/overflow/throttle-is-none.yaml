about: >-
  Bedrock's throttling speaks of too many tokens, and a gateway may give it any status. It is waited out.
replies:
- {status: 503, body: {error: {message: "Too many tokens, please wait before trying again."}}}
- content: Yes, take an umbrella.
