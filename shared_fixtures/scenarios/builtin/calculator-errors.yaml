about: >-
  What is not arithmetic is an error for the model. Nothing is evaluated as code.
replies:
- calls:
  - {name: calculator, arguments: {expression: "1/0"}, error: "Division by zero"}
  - {name: calculator, arguments: {expression: "0^-1"}, error: "Division by zero"}
  - {name: calculator, arguments: {expression: "2^0.5"}, error: "whole number"}
  - {name: calculator, arguments: {expression: "(1+2"}, error: "ends too soon"}
  - {name: calculator, arguments: {expression: ""}, error: "ends too soon"}
  - {name: calculator, arguments: {expression: "1 2"}, error: "cannot be read at \"2\""}
  - {name: calculator, arguments: {expression: "1,000"}, error: "cannot be read at \",\""}
  - {name: calculator, arguments: {expression: "__import__('os')"}, error: "cannot be read at \"_\""}
  - {name: calculator, arguments: {expression: "1+😀"}, error: "cannot be read at \"😀\""}
- content: Yes, take an umbrella.
