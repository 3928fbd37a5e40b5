about: >-
  Items have no `id`, which is optional. A call is known by its `call_id`.
protocols: [responses]
replies:
- content: Let me look.
  calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}]
  quirks: [no_item_ids]
- {content: "Yes, take an umbrella.", quirks: [no_item_ids]}
