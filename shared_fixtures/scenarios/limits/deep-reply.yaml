about: >-
  A reply nested 100,000 deep overflows no stack.
replies:
- body: {$repeat: ['{"choices":', 1, "[", 100000, "]", 100000, "}", 1]}
- content: Yes, take an umbrella.
