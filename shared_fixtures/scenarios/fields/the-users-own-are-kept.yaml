about: >-
  A field that extra_body sets is never conceded.
protocols: [chat]
modes: [stream]
config: {extra_body: {stream_options: {include_usage: true}}}
replies:
- {status: 400, body: {error: {message: "Unknown parameter: 'stream_options'."}}}
expect: {error: unsupported_field}
