about: >-
  A gateway puts the text in the first choice, and each call in a choice of its own.
source: https://github.com/HKUDS/nanobot/pull/1555
replies:
- content: Let me check.
  calls:
  - {id: a, arguments: {city: Paris}, result: {city: Paris}}
  - {id: b, arguments: {city: Tokyo}, result: {city: Tokyo}}
  body:
    choices:
    - {finish_reason: tool_calls, message: {role: assistant, content: Let me check.}}
    - finish_reason: tool_calls
      message: {tool_calls: [{id: a, function: {name: get_current_weather, arguments: '{"city":"Paris"}'}}]}
    - finish_reason: tool_calls
      message: {tool_calls: [{id: b, function: {name: get_current_weather, arguments: '{"city":"Tokyo"}'}}]}
- content: Yes, take an umbrella.
  request: {last: [{content: Let me check.}, {tool_call_id: a}, {tool_call_id: b}]}
