about: >-
  Empty replies are retried like a 5xx, and then end the turn.
replies:
- {content: "", fails: true, times: 3}
expect: {error: bad_reply}
