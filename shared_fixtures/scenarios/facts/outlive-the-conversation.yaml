about: >-
  A fact is in every later system message of that user, in any conversation, and in no other
  user's.
config: {tools: [remember], facts_file: "{folder}/facts.jsonl", history_messages: 1}
job: {user: ann}
turns:
- replies:
  - calls:
    - {name: remember, arguments: {fact: 她住在北京。}, result: Done.}
    - {name: remember, arguments: {fact: Ann has a cat.}}
  - {content: Noted., request: {mentions: ["- Ann has a cat.\n- 她住在北京。"]}}
- job: {conversation: null}
  replies: [{content: Yes., request: {mentions: [她住在北京。]}}]
- job: {conversation: null, user: bob}
  replies: [{content: Yes., request: {omits: [北京, cat]}}]
