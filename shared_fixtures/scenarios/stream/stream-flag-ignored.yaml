about: >-
  Some servers stream when told not to, and others do the opposite. The reply is read by what it
  is.
source: https://github.com/unslothai/unsloth/issues/6570
replies:
- {calls: [{arguments: {city: Paris}}], force: stream, usage: null}
- content: Yes, take an umbrella.
  force: plain
