about: >-
  A content filter stops the answer part of the way through.
anyone: true
replies:
- {content: "The way to do that is to", finish: content_filter}
expect: {stop: refused}
