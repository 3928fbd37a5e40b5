about: >-
  extra_body adds, replaces and removes fields at the top level of every request, a summary's too.
config:
  temperature: 0.5
  history_messages: 1
  summary: true
  extra_body: {top_p: 0.9, model: other, temperature: null, metadata: {user_id: ann}}
turns:
- replies:
  - {content: A., request: &amended {has: {top_p: 0.9, model: other, metadata: {user_id: ann}}, lacks: [temperature]}}
- replies:
  - {content: They asked., aside: true, request: *amended}
  - {content: B., request: *amended}
