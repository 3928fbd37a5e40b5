about: >-
  vLLM sends an empty list of calls with an answer. In Clojure and Elixir an empty list counts as
  true.
source: https://github.com/openai/openai-python/issues/2061
anyone: true
replies:
- content: Yes, take an umbrella.
  message: {tool_calls: []}
