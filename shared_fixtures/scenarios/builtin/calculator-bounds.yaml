about: >-
  An expression that is too long, too deep or too large is refused at once.
replies:
- calls:
  - {name: calculator, arguments: {expression: "9^9^9^9"}, error: "more than 500 digits"}
  - {name: calculator, arguments: {expression: "1e999999999"}, error: "more than 500 digits"}
  - {name: calculator, arguments: {expression: "10^499*10"}, error: "more than 500 digits"}
  - {name: calculator, arguments: {expression: {$repeat: ["(", 60, "1", 1, ")", 60]}}, error: nested}
  - {name: calculator, arguments: {expression: {$repeat: ["-", 900, "1", 1]}}, error: nested}
  - {name: calculator, arguments: {expression: {$repeat: ["1+", 600]}}, error: longer than 1000}
- content: Yes, take an umbrella.
