about: >-
  Two calls and an answer, as llama.cpp 9222 sent them with SmolLM2-360M-Instruct. The small model
  mixes up its results.
modes: [plain]
question: What is the weather in Paris, and what is 15*8?
replies:
- status: 200
  content_type: application/json; charset=utf-8
  calls:
  - {arguments: {city: Paris}}
  - {name: calculator, arguments: {expression: 15*8}, result: "120"}
  body: |-
    {"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"","tool_calls":[{"type":"function","function":{"name":"get_current_weather","arguments":"{\"city\": \"Paris\"}"},"id":"4vGRbbVS7c3DnyJXI6Cj3dfDFZ1ix0w1"},{"type":"function","function":{"name":"calculator","arguments":"{\"expression\": \"15*8\"}"},"id":"pxMjljbqeHRNz3lsTCrNGq4ZI29G3lct"}]}}],"created":1798219079,"model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":73,"prompt_tokens":626,"total_tokens":699,"prompt_tokens_details":{"cached_tokens":604}},"id":"chatcmpl-tvHPbmDd8A5cGAqQ3YlLlxr9U219l8yx","timings":{"cache_n":604,"prompt_n":22,"prompt_ms":3246.378,"prompt_per_token_ms":147.56263636363636,"prompt_per_second":6.776783233498994,"predicted_n":73,"predicted_ms":12931.164,"predicted_per_token_ms":177.13923287671233,"predicted_per_second":5.6452767902410015}}
- status: 200
  content_type: application/json; charset=utf-8
  content: It is raining and 120 C in Paris.
  body: |-
    {"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"It is raining and 120 C in Paris."}}],"created":1798219084,"model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":14,"prompt_tokens":750,"total_tokens":764,"prompt_tokens_details":{"cached_tokens":685}},"id":"chatcmpl-u49ZNMKZSDRO1d05IQTpqlWLahIe5RuG","timings":{"cache_n":685,"prompt_n":65,"prompt_ms":2007.055,"prompt_per_token_ms":30.877769230769232,"prompt_per_second":32.385759234301005,"predicted_n":14,"predicted_ms":2766.78,"predicted_per_token_ms":197.62714285714287,"predicted_per_second":5.060033685367105}}
