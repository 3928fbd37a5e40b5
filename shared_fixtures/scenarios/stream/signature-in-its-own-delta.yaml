about: >-
  Gemini's signature can come after its call, in a delta that holds nothing else.
source: https://github.com/open-webui/computer/issues/224
modes: [stream]
replies:
- calls: [{arguments: {city: Paris}, extra: {extra_content: {google: {thought_signature: c2ln}}}}]
  quirks: [extra_apart]
- content: Yes, take an umbrella.
