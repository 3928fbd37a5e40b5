about: >-
  A reply that ends in a malformed call, or that the server gave up, is asked for again.
protocols: [chat, responses, messages]
modes: [plain]
turns:
- replies: [{content: Half a, finish: "function_call_filter: MALFORMED_FUNCTION_CALL", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "malformed_tool_use", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "MALFORMED_RESPONSE", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "UNEXPECTED_TOOL_CALL", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "TOO_MANY_TOOL_CALLS", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "OTHER", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "cancelled", fails: true}, {content: Whole.}]
- replies: [{content: Half a, finish: "TIMEOUT", fails: true}, {content: Whole.}]
