about: >-
  An empty list of calls and a list of parts are clean by the time that the next turn sends them.
source: https://github.com/openai/openai-python/issues/2061
turns:
- replies: [{content: [{type: text, text: One.}], message: {tool_calls: [], reasoning_content: Easy.}}]
- replies:
  - content: Two.
    request: {lacks: [tool_calls], last: [{content: One., reasoning_content: Easy.}, {role: user}]}
