about: >-
  Arithmetic is exact. Only decimals that never end are rounded.
replies:
- calls:
  - {name: calculator, arguments: {expression: "0.1+0.2"}, result: "0.3"}
  - {name: calculator, arguments: {expression: "1/3*3"}, result: "1"}
  - {name: calculator, arguments: {expression: "2/3"}, result: "0.666666666666667"}
  - {name: calculator, arguments: {expression: "1/30000"}, result: "0.0000333333333333333"}
  - {name: calculator, arguments: {expression: "2^100"}, result: "1267650600228229401496703205376"}
  - {name: calculator, arguments: {expression: "2^-20"}, result: "0.00000095367431640625"}
  - {name: calculator, arguments: {expression: "1.5e3 - .5 - 2."}, result: "1497.5"}
  - {name: calculator, arguments: {expression: "-0"}, result: "0"}
  - {name: calculator, arguments: {expression: "010 + 1e010"}, result: "10000000010"}
- content: Yes, take an umbrella.
