about: >-
  An error only mentions `store`. To drop it would have the server keep the conversation.
protocols: [responses]
replies:
- {status: 400, body: {error: {message: "'background' is not supported when 'store' is false."}}}
expect: {error: http_status, mentions: [extra_body]}
