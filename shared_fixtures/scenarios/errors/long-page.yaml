about: >-
  Of a long page, the error shows one short line.
source: https://github.com/smallmain/vscode-unify-chat-provider/issues/59
replies:
- {status: 403, content_type: text/html, body: {$repeat: ["<p>Blocked</p>\n", 5000]}}
expect: {error: http_status, mentions: ["<p>Blocked</p> <p>", "…[cut]"]}
