about: >-
  The base URL lacks /v1, or the server lacks this protocol. The error shows the URL and both causes.
protocols: [messages]
modes: [plain]
config: {base_url: "{mock}"}
replies: []
expect: {error: http_status, mentions: [/messages, ends in /v1, speaks the chosen protocol]}
