about: >-
  The last event lacks its blank line.
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [no_done, no_final_newline]
