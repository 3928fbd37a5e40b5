about: >-
  Two calls and an answer, as Ollama 0.24 sent them with SmolLM2-360M-Instruct. The small model
  mixes up its results.
modes: [plain]
question: What is the weather in Paris, and what is 15*8?
replies:
- status: 200
  content_type: application/json
  calls:
  - {arguments: {city: Paris}}
  - {name: calculator, arguments: {expression: 15*8}, result: "120"}
  body: |+
    {"id":"chatcmpl-436","object":"chat.completion","created":1798219396,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"","tool_calls":[{"id":"call_5ecsuldw","index":0,"type":"function","function":{"name":"get_current_weather","arguments":"{\"city\":\"Paris\"}"}},{"id":"call_vtophs1z","index":1,"type":"function","function":{"name":"calculator","arguments":"{\"expression\":\"15*8\"}"}}]},"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":580,"completion_tokens":70,"total_tokens":650}}
- status: 200
  content_type: application/json
  content: It is raining and 120 C in Paris.
  body: |+
    {"id":"chatcmpl-93","object":"chat.completion","created":1798219399,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"It is raining and 120 C in Paris."},"finish_reason":"stop"}],"usage":{"prompt_tokens":700,"completion_tokens":14,"total_tokens":714}}
