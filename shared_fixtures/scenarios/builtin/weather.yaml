about: >-
  Cities are found by their English or Chinese names, in any case. The result says that it is
  sample data.
replies:
- calls:
  - arguments: {city: " NEW YORK "}
    result: '{"city":"New York","condition":"snow","note":"sample data, not live","temperature_c":-2}'
  - {arguments: {city: 上海市}, result: {city: Shanghai}}
  - {arguments: {city: BEIJING}, result: {city: Beijing}}
- content: Yes, take an umbrella.
