about: >-
  Groq sends reasoning and then rejects it. It is stripped, and the request is sent once more.
source: https://github.com/karthink/gptel/issues/774
replies:
- calls: [{arguments: {city: Paris}}]
  message: {reasoning: I need the weather first.}
- status: 400
  body: {error: {message: "messages.2: property 'reasoning' is unsupported", type: invalid_request_error}}
  shrinks: true
- content: Yes, take an umbrella.
  request: {lacks: [reasoning]}
