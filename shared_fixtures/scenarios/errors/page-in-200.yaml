about: >-
  A wrong base URL reaches a web page.
source: https://github.com/smallmain/vscode-unify-chat-provider/issues/59
replies:
- {content_type: text/html, body: <!doctype html><title>Chat</title>, times: 3}
expect: {error: bad_reply, mentions: [LLM_BASE_URL]}
