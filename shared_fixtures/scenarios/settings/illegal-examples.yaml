about: >-
  Examples that a server would reject are refused before any request.
modes: [plain]
config:
  examples:
  - {role: user, content: "1+1?"}
  - {role: tool, tool_call_id: e1, content: "2"}
replies: []
expect: {error: bad_input, mentions: ["examples[1]"]}
