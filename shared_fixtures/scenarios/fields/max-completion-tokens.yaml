about: >-
  OpenAI's reasoning models take the cap only under another name. It is swapped, and stays swapped.
protocols: [chat]
config: {max_tokens: 50}
replies:
- status: 400
  body: {error: {message: "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."}}
  changes: {max_tokens: null, max_completion_tokens: 50}
- calls: [{arguments: {city: Paris}}]
- content: Yes, take an umbrella.
  request: {has: {max_completion_tokens: 50}, lacks: [max_tokens]}
