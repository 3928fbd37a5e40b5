about: >-
  llama.cpp 9222 sends half of the arguments when the token limit falls inside a call.
modes: [plain]
replies:
- status: 200
  content_type: application/json; charset=utf-8
  calls: [{spelled: cut, error: not one complete}]
  body: |-
    {"choices":[{"finish_reason":"length","index":0,"message":{"role":"assistant","content":"","tool_calls":[{"type":"function","function":{"name":"get_current_weather","arguments":"{\"city"},"id":"b3NtyElIBBueqy3ftw7Ee1HKhZaU13wz"}]}}],"created":1798219015,"model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":24,"prompt_tokens":617,"total_tokens":641,"prompt_tokens_details":{"cached_tokens":616}},"id":"chatcmpl-qqB2HCySRqn3tidkIfVzfBivOpE6MASm","timings":{"cache_n":616,"prompt_n":1,"prompt_ms":212.026,"prompt_per_token_ms":212.026,"prompt_per_second":4.7164027053285915,"predicted_n":24,"predicted_ms":4975.034,"predicted_per_token_ms":207.29308333333333,"predicted_per_second":4.824087634375966}}
- content: Yes, take an umbrella.
