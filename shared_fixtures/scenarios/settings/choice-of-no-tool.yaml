about: >-
  tool_choice must name a tool that is on offer.
modes: [plain]
config: {tool_choice: finish}
replies: []
expect: {error: bad_input, mentions: [tool_choice]}
