about: >-
  Where there are roles, a missing or unknown one is refused. It never means "all tools".
modes: [plain]
config: {roles: {guest: [calculator]}}
turns:
- {replies: [], expect: {error: bad_input, mentions: [guest]}}
- {job: {role: root}, replies: [], expect: {error: bad_input, mentions: [guest]}}
