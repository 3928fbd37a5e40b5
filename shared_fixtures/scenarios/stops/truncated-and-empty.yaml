about: >-
  A reasoning model spends all its tokens before it says a word. Asking again would do the same.
replies:
- {content: "", finish: length, message: {reasoning_content: Let me think}}
expect: {stop: truncated}
