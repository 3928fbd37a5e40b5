about: >-
  Tokens that the server read from its cache, or wrote to it, are part of the prompt. Only Messages
  counts them apart.
replies:
- content: Yes, take an umbrella.
  usage:
    prompt_tokens: 100
    completion_tokens: 5
    prompt_tokens_details: {cached_tokens: 70, cache_write_tokens: 20}
    completion_tokens_details: {reasoning_tokens: 2}
expect: {usage: {prompt_tokens: 100, completion_tokens: 5}}
