about: >-
  OpenAI names the overflow in its code. Asking the same again cannot help.
source: https://github.com/Chanzhaoyu/chatgpt-web/issues/372
modes: [plain]
replies:
- status: 400
  body: {error: {message: Too many tokens., param: messages, code: context_length_exceeded}}
expect: {error: context_overflow}
