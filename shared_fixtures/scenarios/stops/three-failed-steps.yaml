about: >-
  After three steps in a row in which every call failed, a person takes over.
replies:
- {calls: [{arguments: {city: Atlantis}, error: has no "Atlantis"}], times: 3}
expect:
  stop: handoff
  answer: My tools keep failing, so a person needs to take this over.
