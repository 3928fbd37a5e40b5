about: >-
  The system prompt changes between turns, and then the tools. Older thinking is left out each time,
  and new thinking goes back.
source: https://github.com/pydantic/pydantic-ai/issues/7984
protocols: [messages]
turns:
- replies: [{content: One., message: {reasoning_content: Hm.}}]
- config: {system: Be brief.}
  replies:
  - calls: [{arguments: {city: Paris}}]
    message: {reasoning_content: I need the weather.}
    request: {lacks: [reasoning_content]}
  - content: Two.
- config: {system: Be brief., tools: [calculator]}
  replies: [{content: Three., request: {lacks: [reasoning_content]}}]
