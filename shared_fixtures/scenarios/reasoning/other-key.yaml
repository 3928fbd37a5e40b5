about: >-
  Reasoning goes back under the key that it came in, and under no other.
source: https://github.com/karthink/gptel/issues/774
replies:
- calls: [{arguments: {city: Paris}}]
  message: {reasoning: I need the weather first.}
- content: Yes, take an umbrella.
  request: {lacks: [reasoning_content]}
