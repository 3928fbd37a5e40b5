about: >-
  A proxy, Bedrock, Groq, Copilot, Anthropic, Cohere, vLLM, TGI and llama.cpp, each in its own words.
modes: [plain]
config: {history_messages: 1}
turns:
- replies: [{status: 413, body: {error: {message: "<html>Entity Too Large</html>"}}}]
  expect: {error: context_overflow}
- replies: [{status: 400, body: {error: {message: "Input is too long for requested model."}}}]
  expect: {error: context_overflow}
- replies: [{status: 400, body: {error: {message: "Please reduce the length of the messages or completion."}}}]
  expect: {error: context_overflow}
- replies: [{status: 400, body: {error: {message: "prompt token count of 130000 exceeds the limit of 128000"}}}]
  expect: {error: context_overflow}
- replies: [{status: 400, body: {error: {message: "input length and `max_tokens` exceed context limit: 199000 + 4096 > 200000"}}}]
  expect: {error: context_overflow}
- replies: [{status: 400, body: {error: {message: "too many tokens: total number of tokens in the prompt cannot exceed 4081"}}}]
  expect: {error: context_overflow}
- replies: [{status: 400, body: {error: {message: "The decoder prompt (length 9000) is longer than the maximum model length of 8192."}}}]
  expect: {error: context_overflow}
- replies: [{status: 422, body: {error: {message: "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096."}}}]
  expect: {error: context_overflow}
- replies: [{status: 500, body: {error: {message: "Context size has been exceeded."}}}]
  expect: {error: context_overflow}
