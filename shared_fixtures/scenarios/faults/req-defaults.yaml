about: >-
  Req gives up on a slow first byte by a clock of its own, and decodes by content type. Neither
  may happen: this reply is late, and mislabelled.
source: https://github.com/aaronrussell/ollama-ex/issues/3
modes: [plain]
replies:
- content: Yes, take an umbrella.
  delay_s: 1.5
  content_type: application/zip
