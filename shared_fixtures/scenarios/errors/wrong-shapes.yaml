about: >-
  Valid JSON of the wrong shape, at any level, is retried like a 5xx.
config: {retries: 5}
replies:
- body: "null"
- body: [1]
- body: {choices: {message: hello}}
- body: {choices: [{message: hello}]}
- body: {choices: [{message: {content: 7, tool_calls: {id: c1}}}]}
- content: Yes, take an umbrella.
