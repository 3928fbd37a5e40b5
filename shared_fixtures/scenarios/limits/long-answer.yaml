about: >-
  An answer of a megabyte is well within the limits.
heavy: true
replies:
- content: {$repeat: [下雨 rain. , 100000]}
