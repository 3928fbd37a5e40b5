about: >-
  A new fact replaces the old one on its topic, and a repeated fact is kept once.
config: {tools: [remember], facts_file: "{folder}/facts.jsonl"}
replies:
- calls: [{name: remember, arguments: {topic: home, fact: Lives in Rome.}}]
- calls: [{name: remember, arguments: {topic: home, fact: Lives in Oslo.}, times: 2}]
- content: Yes, take an umbrella.
  request: {mentions: [Lives in Oslo.], omits: [Rome]}
