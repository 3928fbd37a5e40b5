about: >-
  The base URL lacks /v1. It is not added blindly; the error shows the URL and the likely cause.
source: https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/618
modes: [plain]
protocols: [chat]
config: {base_url: "{mock}"}
replies: []
expect: {error: http_status, mentions: [/chat/completions, ends in /v1]}
