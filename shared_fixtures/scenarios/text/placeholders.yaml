about: >-
  Words in braces are only text, in a question and in a system prompt. That holds even for those
  that stand for a place in a scenario's URLs and paths.
config: {system: "Fill in {mock}."}
turns:
- question: "What is in {folder}, and is it {closed}?"
  job: {conversation: "{folder}/{name}.jsonl"}
  replies:
  - content: "{folder} is empty."
    request:
      messages:
      - {role: system, content: "Fill in {mock}."}
      - {role: user, content: "What is in {folder}, and is it {closed}?"}
