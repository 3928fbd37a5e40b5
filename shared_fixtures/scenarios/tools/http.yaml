about: >-
  An HTTP tool gets the arguments as JSON, and not the key. Its body is the result.
tools:
  order: {runs: [{item: 雨伞, count: 2}], replies: [{body: Order 17 is placed.}]}
replies:
- calls: [{name: order, arguments: {item: 雨伞, count: 2}, result: Order 17 is placed.}]
- content: Yes, take an umbrella.
