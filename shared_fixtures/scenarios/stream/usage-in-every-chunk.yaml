about: >-
  Usage is a running total. The last one counts, not the sum.
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [usage_in_every_chunk]
  request: {has: {stream: true, stream_options: {include_usage: true}}}
