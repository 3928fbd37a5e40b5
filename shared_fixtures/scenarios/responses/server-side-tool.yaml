about: >-
  A server's own tools are not supported. The error names the item, which is not dropped silently.
protocols: [responses]
replies:
- body:
    status: completed
    output:
    - {type: web_search_call, id: ws_1, status: completed}
    - {type: message, role: assistant, content: [{type: output_text, text: It rains.}]}
expect: {error: unsupported_part, mentions: [web_search_call]}
