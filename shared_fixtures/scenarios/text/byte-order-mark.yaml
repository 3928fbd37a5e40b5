about: >-
  A gateway puts a byte order mark first.
mend: >-
  Strip a byte order mark before you parse the body.
anyone: true
replies:
- content: Yes, take an umbrella.
  quirks: [bom, no_role]
