about: >-
  A server ignores `include`, so the reasoning comes with no encrypted content. Nothing was stored
  under its id, so it must be left out of the next request.
protocols: [responses]
modes: [plain]
replies:
- calls: [{arguments: {city: Paris}}]
  body:
    status: completed
    output:
    - {type: reasoning, id: rs_1, summary: []}
    - {type: function_call, call_id: call_0_0, name: get_current_weather, arguments: '{"city": "Paris"}'}
- content: Yes, take an umbrella.
