about: >-
  Two calls and an answer, as Ollama 0.24 sent them with SmolLM2-360M-Instruct. The small model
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
    data: {"id":"chatcmpl-603","object":"chat.completion.chunk","created":1798219400,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_cgzlitpw","index":0,"type":"function","function":{"name":"get_current_weather","arguments":"{\"city\":\"Paris\"}"}}]},"finish_reason":null}]}

    data: {"id":"chatcmpl-603","object":"chat.completion.chunk","created":1798219402,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_ilh8j74a","index":1,"type":"function","function":{"name":"calculator","arguments":"{\"expression\":\"15*8\"}"}}]},"finish_reason":null}]}

    data: {"id":"chatcmpl-603","object":"chat.completion.chunk","created":1798219402,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"tool_calls"}]}

    data: {"id":"chatcmpl-603","object":"chat.completion.chunk","created":1798219402,"model":"smol","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":580,"completion_tokens":70,"total_tokens":650}}

    data: [DONE]

- status: 200
  content_type: text/event-stream
  content: It is raining and 120 C in Paris.
  body: |+
    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"It"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" ra"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"ining"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" and"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" "},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"1"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"2"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"0"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" C"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" in"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" Paris"},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219404,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219405,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

    data: {"id":"chatcmpl-382","object":"chat.completion.chunk","created":1798219405,"model":"smol","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":700,"completion_tokens":14,"total_tokens":714}}

    data: [DONE]

