about: >-
  With the plan tool on offer, the system message asks for think, act, observe. Each step here
  needs the one before.
question: If it rains in Beijing, what do umbrellas for the three of us cost?
config: {tools: [plan, get_current_weather, get_product_price, calculator], max_steps: 6}
replies:
- request: {mentions: [first list them with the plan tool]}
  calls:
  - name: plan
    arguments: {steps: [{step: Check the weather}, {step: Find the price}, {step: Multiply}]}
    result: "[ ] Check the weather\n[ ] Find the price\n[ ] Multiply\nSteps left: 3."
- content: First I need the weather.
  calls: [{arguments: {city: Beijing}, result: {condition: rain}}]
- content: It rains, so I need the price.
  calls: [{name: get_product_price, arguments: {product_id: umbrella}, result: {price: 39.9}}]
- content: One costs 39.9, and there are three of us.
  calls:
  - {name: calculator, arguments: {expression: "39.9 * 3"}, result: "119.7"}
  - name: plan
    arguments:
      steps: [{step: Check the weather, done: true}, {step: Find the price, done: true}, {step: Multiply}]
    result: "[x] Check the weather\n[x] Find the price\n[ ] Multiply\nSteps left: 1."
- content: It rains in Beijing, and three umbrellas cost 119.7 yuan.
