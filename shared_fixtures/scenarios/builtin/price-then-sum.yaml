about: >-
  The result of one tool feeds the next.
question: 三把雨伞多少钱？
replies:
- calls: [{name: get_product_price, arguments: {product_id: 雨伞}, result: {price: 39.9}}]
- calls:
  - {name: calculator, arguments: {expression: "39.9 × 3"}, result: "119.7"}
- content: 119.7 元。
