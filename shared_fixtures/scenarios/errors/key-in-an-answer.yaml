about: >-
  A server that echoes its request puts the key in the answer. It is blanked there too.
replies:
- content: You sent me sk-loopcheck-dummy-key, did you not?
expect: {answer: "You sent me ***, did you not?"}
