about: >-
  A temperature of 0 is sent, though it counts as false in Python.
config: {model: other, temperature: 0, max_tokens: 50, system: Be brief.}
replies:
- content: Yes, take an umbrella.
  request:
    has: {model: other, temperature: 0, max_tokens: 50}
    messages: [{role: system, content: Be brief.}, {role: user}]
