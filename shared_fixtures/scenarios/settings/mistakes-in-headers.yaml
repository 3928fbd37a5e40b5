about: >-
  A header that cannot be sent as it is written is refused before any request, by its name.
modes: [plain]
turns:
- config: {headers: {X-Team: "Bearer ${TRILOOP_NEVER_SET}"}}
  replies: []
  expect: {error: bad_input, mentions: [headers.X-Team, TRILOOP_NEVER_SET]}
- config: {headers: {X-Team: "a\r\nX-Admin: yes"}}
  replies: []
  expect: {error: bad_input, mentions: [headers.X-Team, one line]}
- config: {headers: {"X-Team: a": b}}
  replies: []
  expect: {error: bad_input, mentions: [not a header's name]}
- config: {headers: {Content-Length: "1"}}
  replies: []
  expect: {error: bad_input, mentions: [headers.Content-Length]}
- config:
    tools:
    - name: ping
      description: Ping.
      parameters: {type: object}
      url: "{mock}/tools/ping"
      headers: {Authorization: "Bearer ${LLM_API_KEY}"}
  replies: []
  expect: {error: bad_input, mentions: [ping.headers.Authorization, only to the model server]}
