about: >-
  For a tool with no parameters, servers send "", null or nothing. Each is read, and sent back, as
  {}.
source: https://github.com/langchain-ai/langchain/pull/34242
tools:
  now: {runs: [{}, {}, {}, {}, {}]}
replies:
- calls:
  - {name: now, text: ""}
  - {name: now, text: " "}
  - {name: now, text: null}
  - {name: now, text: "null"}
  - {name: now, omit: [arguments]}
- content: Yes, take an umbrella.
