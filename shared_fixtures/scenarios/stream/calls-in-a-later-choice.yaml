about: >-
  One chunk has the text in its first choice, and the call in its second.
source: https://github.com/HKUDS/nanobot/pull/1555
modes: [stream]
replies:
- content: Let me check.
  calls: [{id: a, arguments: {city: Paris}, result: {city: Paris}}]
  content_type: text/event-stream
  body: |
    data: {"choices": [
    data:   {"index": 0, "delta": {"content": "Let me check."}, "finish_reason": "tool_calls"},
    data:   {"index": 1, "delta": {"tool_calls": [{"index": 0, "id": "a",
    data:     "function": {"name": "get_current_weather", "arguments": "{\"city\":\"Paris\"}"}}]}}]}

    data: [DONE]
- content: Yes, take an umbrella.
