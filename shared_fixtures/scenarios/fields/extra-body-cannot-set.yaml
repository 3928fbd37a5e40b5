about: >-
  The history and the stream flag are the agent's, and it reads one reply.
protocols: [chat]
modes: [plain]
turns:
- {config: {extra_body: {messages: []}}, replies: [], expect: {error: bad_input, mentions: [extra_body.messages]}}
- {config: {extra_body: {input: a}}, replies: [], expect: {error: bad_input, mentions: [extra_body.input]}}
- {config: {extra_body: {system: a}}, replies: [], expect: {error: bad_input, mentions: [extra_body.system]}}
- {config: {extra_body: {instructions: null}}, replies: [], expect: {error: bad_input, mentions: [extra_body.instructions]}}
- {config: {extra_body: {stream: true}}, replies: [], expect: {error: bad_input, mentions: [extra_body.stream]}}
- {config: {extra_body: {"n": 2}}, replies: [], expect: {error: bad_input, mentions: [extra_body.n]}}
