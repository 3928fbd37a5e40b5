about: >-
  Every attempt is cut. The turn ends in an error, and the partial text is nowhere.
replies:
- {content: "You will not need an", breaks: close, times: 3}
expect: {error: bad_reply}
