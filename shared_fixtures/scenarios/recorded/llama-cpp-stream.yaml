about: >-
  Two calls and an answer, as llama.cpp 9222 sent them with SmolLM2-360M-Instruct. The small model
  mixes up its results.
modes: [stream]
question: What is the weather in Paris, and what is 15*8?
replies:
- status: 200
  content_type: text/event-stream
  calls:
  - {arguments: {city: Paris}}
  - {name: calculator, arguments: {expression: 15*8}, result: "120"}
  body: |+
    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798219084,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"ojXJXJ6sdLDXucB1uJBjUIZAlJ8DVqud","type":"function","function":{"name":"get_current_weather","arguments":"{"}}]}}],"created":1798219087,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798219088,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798219088,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798219089,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798219089,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Paris"}}]}}],"created":1798219089,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798219089,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]}}],"created":1798219089,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"id":"9JL4jKDuzhUYtclNUAkOPg1esAbLU9Gq","type":"function","function":{"name":"calculator","arguments":"{"}}]}}],"created":1798219094,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"\""}}]}}],"created":1798219095,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"expression"}}]}}],"created":1798219095,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"\":"}}]}}],"created":1798219095,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":" \""}}]}}],"created":1798219095,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"1"}}]}}],"created":1798219095,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"5"}}]}}],"created":1798219096,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"*"}}]}}],"created":1798219096,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"8"}}]}}],"created":1798219096,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"\""}}]}}],"created":1798219096,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"}"}}]}}],"created":1798219097,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798219098,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[],"created":1798219098,"id":"chatcmpl-egw0pjqUpZgreBj7Hi2oa7HK3HnGU1sF","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":73,"prompt_tokens":626,"total_tokens":699,"prompt_tokens_details":{"cached_tokens":625}},"timings":{"cache_n":625,"prompt_n":1,"prompt_ms":212.111,"prompt_per_token_ms":212.111,"prompt_per_second":4.714512684396378,"predicted_n":73,"predicted_ms":13617.411,"predicted_per_token_ms":186.53987671232878,"predicted_per_second":5.360784072684595}}

    data: [DONE]

- status: 200
  content_type: text/event-stream
  content: It is raining and 120 C in Paris.
  body: |+
    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798219099,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"It"}}],"created":1798219099,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798219099,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" ra"}}],"created":1798219099,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"ining"}}],"created":1798219100,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" and"}}],"created":1798219100,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" "}}],"created":1798219100,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"1"}}],"created":1798219100,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"2"}}],"created":1798219100,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"0"}}],"created":1798219100,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" C"}}],"created":1798219101,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" in"}}],"created":1798219101,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" Paris"}}],"created":1798219101,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798219101,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798219101,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

    data: {"choices":[],"created":1798219101,"id":"chatcmpl-bNBHyELGIk14HkghwQB4CFnhOLxP0Qeq","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":14,"prompt_tokens":750,"total_tokens":764,"prompt_tokens_details":{"cached_tokens":685}},"timings":{"cache_n":685,"prompt_n":65,"prompt_ms":1248.334,"prompt_per_token_ms":19.205138461538464,"prompt_per_second":52.069398093779384,"predicted_n":14,"predicted_ms":2501.89,"predicted_per_token_ms":178.70642857142857,"predicted_per_second":5.595769598183773}}

    data: [DONE]

