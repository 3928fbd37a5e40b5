about: >-
  A server's own tools are not supported. The error names the block, which is not dropped silently.
protocols: [messages]
replies:
- body:
    stop_reason: end_turn
    content: [{type: server_tool_use, id: srv_1, name: web_search, input: {}}, {type: text, text: It rains.}]
expect: {error: unsupported_part, mentions: [server_tool_use]}
