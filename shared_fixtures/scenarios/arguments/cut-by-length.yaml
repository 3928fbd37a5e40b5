about: >-
  The token limit falls among the calls. The whole one runs; the cut one and the one with no
  arguments yet do not.
source: https://github.com/vllm-project/vllm/issues/47761
tools:
  write: {runs: [{text: whole}]}
replies:
- finish: length
  calls:
  - {name: write, arguments: {text: whole}}
  - {name: write, text: '{"text": "half a sen', error: not one complete}
  - {name: write, text: "", error: not one complete}
- content: Yes, take an umbrella.
