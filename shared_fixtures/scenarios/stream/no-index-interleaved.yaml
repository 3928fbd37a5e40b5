about: >-
  With no index, fragments that alternate are told apart by their ids.
source: https://github.com/openai/openai-python/issues/2806
modes: [stream]
replies:
- {calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}], quirks: [no_index, interleaved, repeated_id]}
- content: Yes, take an umbrella.
