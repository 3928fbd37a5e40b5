about: >-
  Images and audio are not supported. A reply that has one ends the turn with an error that says so.
turns:
- replies:
  - {content: [{type: text, text: Here it is.}, {type: image_url, image_url: {url: "data:,"}}], fails: true}
  expect: {error: unsupported_part, mentions: [image_url]}
- replies:
  - body: {choices: [{message: {content: Here it is., images: [{type: image_url}]}}]}
  expect: {error: unsupported_part, mentions: [image]}
- replies:
  - content_type: text/event-stream
    body: |
      data: {"choices": [{"delta": {"audio": {"data": "AAAA"}}, "finish_reason": "stop"}]}
  expect: {error: unsupported_part, mentions: [audio]}
