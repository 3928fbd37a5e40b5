about: >-
  A base URL without http:// is refused.
modes: [plain]
config: {base_url: "127.0.0.1/v1"}
replies: []
expect: {error: bad_input, mentions: [base_url must look like]}
