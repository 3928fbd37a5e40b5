about: >-
  Powers bind tighter than signs, and from the right.
replies:
- calls:
  - {name: calculator, arguments: {expression: "2+3*4"}, result: "14"}
  - {name: calculator, arguments: {expression: "-2^2"}, result: "-4"}
  - {name: calculator, arguments: {expression: "2^3^2"}, result: "512"}
  - {name: calculator, arguments: {expression: "8/4/2"}, result: "1"}
  - {name: calculator, arguments: {expression: "1--1"}, result: "2"}
  - {name: calculator, arguments: {expression: "(-1)^2027"}, result: "-1"}
  - {name: calculator, arguments: {expression: "0^0"}, result: "1"}
- content: Yes, take an umbrella.
