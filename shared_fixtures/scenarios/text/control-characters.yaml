about: >-
  Control characters and line separators survive in a result, and do not break its line.
question: "a\u0000b\u2028c"
replies:
- content: "\u001b[31m\r\n\u0000\u007f\u0085\u2028 end "
