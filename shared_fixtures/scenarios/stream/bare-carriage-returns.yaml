about: >-
  A line may end in CR, LF or both, and a read may end between the two.
source: https://html.spec.whatwg.org/multipage/server-sent-events.html#parsing-an-event-stream
modes: [stream]
turns:
- replies:
  - &mixed
    content: Yes, rain.
    content_type: text/event-stream
    body: "data: {\"choices\":\rdata: [{\"delta\": {\"content\": \"Yes,\"}}]}\r\r\
      data: {\"choices\":\r\ndata: [{\"delta\": {\"content\": \" rain.\"}}]}\r\n\n\
      data: [DONE]\r\r"
- replies:
  - {<<: *mixed, bytes_at_a_time: 1}
