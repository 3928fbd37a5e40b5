about: >-
  The reply just ends, in the middle of its text. It is no answer, and the retry starts afresh.
source: https://github.com/lidge-jun/opencodex/issues/1170
anyone: true
replies:
- {content: "You will not need an", breaks: close}
- content: Yes, take an umbrella.
