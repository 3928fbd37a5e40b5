about: >-
  The server wants max_completion_tokens, and then rejects another field. Each is conceded once.
protocols: [chat]
modes: [stream]
config: {max_tokens: 50}
replies:
- &cap
  status: 400
  body: {error: {message: "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."}}
  changes: {max_tokens: null, max_completion_tokens: 50}
- status: 400
  body: {error: {message: "Unrecognized request argument supplied: stream_options"}}
  changes: {stream_options: null}
- *cap
expect: {error: unsupported_field, mentions: [extra_body]}
