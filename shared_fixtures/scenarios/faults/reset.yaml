about: >-
  The connection is closed before any reply.
mend: >-
  Catch connection errors, and send the request again.
anyone: true
replies:
- breaks: reset
- content: Yes, take an umbrella.
