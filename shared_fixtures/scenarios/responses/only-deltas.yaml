about: >-
  No item is ever done, and the last event is empty. Each delta repeats all the arguments so far.
protocols: [responses]
modes: [stream]
tools:
  note: {runs: [{key: a}]}
replies:
- calls: [{id: a, name: note, arguments: {key: a}}]
  content_type: text/event-stream
  body: |
    event: keepalive
    data: still here

    data: {"type":"response.output_item.added","item":{"type":"function_call","call_id":"a","name":"note"}}

    data: {"type":"response.function_call_arguments.delta","delta":"{\"key\""}

    data: {"type":"response.function_call_arguments.delta","delta":"{\"key\":\"a\"}"}

    data: {"type":"response.completed","response":{"output":[]}}
- {content: Noted., quirks: [no_item_done, empty_final_output]}
