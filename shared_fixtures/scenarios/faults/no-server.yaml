about: >-
  Nothing listens at the base URL. The error says what to do.
modes: [plain]
config: {base_url: "{closed}/v1"}
replies: []
expect: {error: connection, mentions: [Start the server, LLM_BASE_URL]}
