about: >-
  Each delta repeats all the input so far, after a ping whose data is not JSON.
protocols: [messages]
modes: [stream]
tools:
  note: {runs: [{key: a}]}
replies:
- calls: [{id: a, name: note, arguments: {key: a}}]
  content_type: text/event-stream
  body: |
    event: ping
    data: still here

    data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"note"}}

    data: {"type":"content_block_delta","index":0,"delta":{"partial_json":"{\"key\""}}

    data: {"type":"content_block_delta","index":0,"delta":{"partial_json":"{\"key\":\"a\"}"}}

    data: {"type":"message_delta","delta":{"stop_reason":"tool_use"}}
- content: Noted.
