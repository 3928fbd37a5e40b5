about: >-
  Two conversations in one process see nothing of each other.
turns:
- {question: My code is 4711., replies: [{content: Noted.}]}
- job: {conversation: "{folder}/other.jsonl"}
  replies: [{content: Yes., request: {roles: system user}}]
- replies: [{content: Yes., request: {mentions: ["4711"]}}]
