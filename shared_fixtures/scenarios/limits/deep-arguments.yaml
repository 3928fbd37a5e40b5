about: >-
  Arguments nested 64 deep are read. One level more is broken, and so are 100,000.
replies:
- calls:
  - {text: {$repeat: ['{"a":', 64, "1", 1, "}", 64]}, error: city is required}
  - {text: {$repeat: ['{"a":', 65, "1", 1, "}", 65]}, error: not one complete}
  - {text: {$repeat: ["[", 100000]}, error: not one complete}
- content: Yes, take an umbrella.
