about: >-
  Each delta repeats all the arguments so far. The tool runs once, with the last.
source: https://github.com/NousResearch/hermes-agent/pull/35718
modes: [stream]
tools:
  note: {runs: [{key: a}]}
replies:
- calls: [{id: a, name: note, arguments: {key: a}}]
  deltas:
  - tool_calls: [{index: 0, id: a, function: {name: note, arguments: '{"key"'}}]
  - tool_calls: [{index: 0, function: {arguments: '{"key":"a'}}]
  - tool_calls: [{index: 0, function: {arguments: ''}}]
  - tool_calls: [{index: 0, function: {arguments: '{"key":"a"}'}}]
  - tool_calls: [{index: 0, function: {arguments: '{"key":"a"}'}}]
- content: Noted.
