about: >-
  One event's JSON is spread over several data lines.
source: https://github.com/openai/openai-python/issues/498
anyone: true
modes: [stream]
replies:
- content: Yes, take an umbrella.
  quirks: [several_data_lines]
