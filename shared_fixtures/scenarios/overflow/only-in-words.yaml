about: >-
  An answer or a rate limit may speak of the context window without being an overflow.
replies:
- {status: 429, body: {error: {message: Too many tokens a minute for this context length.}}}
- content: The maximum context length is the size of the context window.
