about: >-
  Gateways to Anthropic count the text as block 0, so the first call has the index 1.
anyone: true
modes: [stream]
replies:
- {content: Let me look., calls: [{arguments: {city: Paris}}, {arguments: {city: Tokyo}}], quirks: [index_from_one]}
- content: Yes, take an umbrella.
