about: >-
  Models invent names with dots and tags. The call gets an error, and the stored name is made
  safe.
source: https://github.com/prefect-archive/ControlFlow/pull/107
replies:
- calls:
  - {name: multi_tool_use.parallel, error: no tool named "multi_tool_use.parallel"}
  - {name: "calculator<|channel|>😀", error: no tool named}
  - {name: "", error: no tool named}
  - {name: {$repeat: [x, 100]}, error: no tool named}
  - {name: get.current.weather, arguments: {city: Paris}, error: no tool named}
- content: Yes, take an umbrella.
