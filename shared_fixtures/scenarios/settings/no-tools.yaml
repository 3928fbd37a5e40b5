about: >-
  With no tools, the request has no empty list of them.
config: {tools: [], tool_choice: none}
replies:
- content: Yes, take an umbrella.
  request: {lacks: [tools, tool_choice]}
