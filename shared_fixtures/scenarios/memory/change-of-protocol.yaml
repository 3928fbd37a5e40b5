about: >-
  A conversation goes on over another protocol. Reasoning goes back only over its own, and ids that
  only chat accepts are replaced on the wire.
turns:
- config: {protocol: messages}
  replies:
  - {calls: [{id: same, arguments: {city: Paris}}], message: {reasoning_content: Thought.}}
  - content: Rain.
- config: {protocol: chat}
  replies:
  - calls: [{id: same, arguments: {city: Tokyo}}, {id: "functions.get:0", arguments: {city: London}}]
    content: " "
    request: {lacks: [thoughts, reasoning_content]}
  - {content: Sun., message: {reasoning_content: Mused.}}
- config: {protocol: responses}
  replies:
  - {content: Fog., message: {reasoning_content: Reasoned.}, request: {lacks: [reasoning_content]}}
- config: {protocol: messages}
  replies:
  - content: Done.
    request:
      messages:
      - role: system
      - role: user
      - {reasoning_content: Thought., tool_calls: [{id: same}]}
      - tool_call_id: same
      - content: Rain.
      - role: user
      - {content: null, tool_calls: [{id: call00002}, {id: call00003}]}
      - tool_call_id: call00002
      - tool_call_id: call00003
      - content: Sun.
      - role: user
      - content: Fog.
      - role: user
