about: >-
  Mistral rejects stream_options, which the agent added by itself. It is dropped, and stays dropped.
source: https://github.com/openai/openai-agents-python/issues/442
modes: [stream]
replies:
- status: 422
  body: {object: error, message: {detail: [{type: extra_forbidden, loc: [body, stream_options]}]}}
  changes: {stream_options: null}
- calls: [{arguments: {city: Paris}}]
- {content: "Yes, take an umbrella.", request: {lacks: [stream_options]}}
