about: >-
  When the current turn alone is too large, its oldest steps go. The question and the last step
  stay.
config: {context_tokens: 900}
tools:
  read: {runs: [{page: 1}, {page: 2}], replies: [{body: {$repeat: [一, 400]}}, {body: {$repeat: [二, 700]}}]}
replies:
- {calls: [{name: read, arguments: {page: 1}}], usage: null}
- {calls: [{name: read, arguments: {page: 2}}], usage: null}
- content: Yes, take an umbrella.
  request: {roles: system user assistant tool, omits: [一], mentions: [二]}
