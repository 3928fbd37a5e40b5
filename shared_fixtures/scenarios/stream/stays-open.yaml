about: >-
  The server keeps the connection open after [DONE]. The agent does not wait for it.
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [stays_open]
