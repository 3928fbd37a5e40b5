about: >-
  An event named ping is no part of the reply, so its data need not be JSON.
modes: [stream]
replies:
- content: Yes.
  content_type: text/event-stream
  body: |
    event: ping
    data: 2026-01-01 12:00:00

    data: {"choices": [{"delta": {"content": "Yes."}}]}

    event: ping
    data: [1]

    data: [DONE]
