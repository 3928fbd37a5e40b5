about: >-
  What leaves the window is folded into the summary, once, and the summary goes into the system
  message.
config: {history_messages: 3, summary: true}
turns:
- {question: I am Ann., replies: [{content: Hello.}]}
- {question: I live in Paris., replies: [{content: Lovely.}]}
- question: I have a cat.
  replies:
  - aside: true
    content: She is Ann.
    request: {mentions: ["User: I am Ann.\nAssistant: Hello."], omits: [Paris], lacks: [tools]}
  - {content: Nice., request: {mentions: [She is Ann.], omits: [I am Ann.], roles: system user assistant user}}
- replies:
  - aside: true
    content: Ann is in Paris.
    request: {mentions: [She is Ann., I live in Paris.], omits: [I am Ann.]}
  - {content: Yes., request: {mentions: [Ann is in Paris.], omits: [She is Ann.]}}
