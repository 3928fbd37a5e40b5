about: >-
  The prompt's tokens include those that the server cached, though Messages reports them apart.
replies:
- content: Yes, take an umbrella.
  usage: {prompt_tokens: 100, completion_tokens: 5, prompt_tokens_details: {cached_tokens: 70, cache_write_tokens: 20}}
expect: {usage: {prompt_tokens: 100, completion_tokens: 5}}
