about: >-
  The signs that models write, full-width ones too.
replies:
- calls:
  - {name: calculator, arguments: {expression: "（１２＋３）×４÷８"}, result: "7.5"}
  - {name: calculator, arguments: {expression: "2**10 − 24"}, result: "1000"}
  - {name: calculator, arguments: {expression: "[1 + 2] · 3"}, result: "9"}
- content: Yes, take an umbrella.
