about: >-
  Nothing listens at the tool's address.
tools:
  gone: {url: "{closed}/tool", runs: []}
replies:
- calls: [{name: gone, error: connection to the tool failed}]
- content: Yes, take an umbrella.
