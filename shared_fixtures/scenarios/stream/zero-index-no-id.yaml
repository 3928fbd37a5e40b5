about: >-
  With one index and no ids, a name with a new object opens a call.
source: https://github.com/ollama/ollama/issues/15457
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}, id: ""}, {arguments: {city: Tokyo}, id: ""}], quirks: [zero_index, whole_calls]}
- content: Yes, take an umbrella.
