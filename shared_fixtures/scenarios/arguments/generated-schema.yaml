about: >-
  A schema as pydantic or zod writes it is enforced, with its defaults and conversions.
tools:
  order:
    parameters:
      type: object
      $defs:
        Line:
          type: object
          properties:
            sku: {type: string, pattern: '^[A-Z]{3}-\d+$'}
            count: {type: integer, exclusiveMinimum: 0, exclusiveMaximum: 100, default: 1}
          required: [sku]
        Card: {properties: {kind: {const: card}, last4: {type: string}}, required: [kind, last4]}
        Cash: {properties: {kind: {const: cash}}, required: [kind]}
      properties:
        lines: {type: array, items: {$ref: "#/$defs/Line"}}
        gift: {allOf: [{$ref: "#/properties/lines/items"}]}
        pay: {oneOf: [{$ref: "#/$defs/Card"}, {$ref: "#/$defs/Cash"}], discriminator: {propertyName: kind}}
        size: {oneOf: [{type: integer}, {minimum: 2}]}
    runs:
    - {lines: [{sku: TEA-1, count: 1}, {sku: TEA-2, count: 3}], pay: {kind: card, last4: "4242"}, size: 1}
replies:
- calls:
  - {name: order, arguments: {lines: [{sku: tea}]}, error: "arguments.lines[0].sku must match the pattern"}
  - {name: order, arguments: {lines: [{sku: TEA-1, count: 0}]}, error: count must be more than 0}
  - {name: order, arguments: {lines: [{sku: TEA-1, count: 100}]}, error: count must be less than 100}
  - {name: order, arguments: {gift: {}}, error: arguments.gift.sku is required}
  - {name: order, arguments: {pay: {kind: card}}, error: arguments.pay must match exactly one of}
  - {name: order, arguments: {size: 3}, error: arguments.size must match exactly one of}
  - name: order
    arguments: {lines: [{sku: TEA-1}, {sku: TEA-2, count: "3"}], pay: {kind: card, last4: 4242}, size: 1}
- content: Yes, take an umbrella.
