about: >-
  After a change of key, the server cannot read the reasoning. It is left out, and stays out, while
  newer reasoning goes back.
source: https://github.com/Wei-Shaw/sub2api/issues/3138
protocols: [responses]
replies:
- {calls: [{arguments: {city: Paris}}], message: {reasoning_content: Old.}}
- status: 400
  body: {error: {code: invalid_encrypted_content, message: The encrypted content could not be verified.}}
  shrinks: true
- {calls: [{arguments: {city: Tokyo}}], message: {reasoning_content: New.}, request: {lacks: [reasoning_content]}}
- content: Yes, take an umbrella.
  request: {omits: [Old.], last: [{reasoning_content: New.}, {role: tool}]}
