about: >-
  Left out, `strict` is not false here. The server would make every optional argument required, and
  the model would fill each with an empty value.
source: https://github.com/vercel/ai/issues/11869
protocols: [responses]
tools:
  price:
    parameters: {type: object, properties: {item: {type: string}, shop: {type: string}}, required: [item]}
    runs: [{item: tea}]
replies:
- calls: [{name: price, arguments: {item: tea}}]
  request: {has: {tools: [{function: {name: price, strict: false, parameters: {required: [item]}}}]}}
- content: Tea is cheap.
