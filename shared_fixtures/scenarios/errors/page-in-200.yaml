about: >-
  A wrong base URL reaches a web page.
replies:
- {content_type: text/html, body: <!doctype html><title>Chat</title>, times: 3}
expect: {error: bad_reply, mentions: [LLM_BASE_URL]}
