about: >-
  A gateway puts a byte order mark first.
anyone: true
replies:
- content: Yes, take an umbrella.
  quirks: [bom, no_role]
