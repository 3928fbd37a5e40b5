about: >-
  The server says that a block belongs to another conversation. All thinking is stripped, and the
  request is sent once more.
source: https://github.com/anomalyco/opencode/issues/48637
protocols: [messages]
replies:
- calls: [{arguments: {city: Paris}}]
  message: {reasoning_content: I need the weather first.}
- status: 400
  body:
    error:
      message: >-
        messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a
        different conversation.
  shrinks: true
- content: Yes, take an umbrella.
  request: {lacks: [reasoning_content]}
