about: >-
  An unknown city or product is an error that lists the known ones.
replies:
- calls:
  - {arguments: {city: Atlantis}, error: "It has: Beijing, Shanghai"}
  - {name: get_product_price, arguments: {product_id: P999}, error: "It has: P100"}
- content: Yes, take an umbrella.
