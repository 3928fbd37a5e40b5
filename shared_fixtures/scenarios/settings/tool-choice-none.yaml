about: >-
  Ollama ignores tool_choice. A call that comes in spite of "none" does not run.
config: {tool_choice: none}
tools:
  note: {runs: []}
replies:
- calls: [{name: note, error: turned off}]
- content: Yes, take an umbrella.
  request: {has: {tool_choice: none}}
