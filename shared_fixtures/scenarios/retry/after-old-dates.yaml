about: >-
  HTTP has two older forms of date.
modes: [plain]
replies:
- {status: 429, headers: {Retry-After: "{in 2 s, asctime}"}, wait_s: 1}
- {status: 429, headers: {Retry-After: "{in 2 s, rfc850}"}, wait_s: 1}
- content: Yes, take an umbrella.
