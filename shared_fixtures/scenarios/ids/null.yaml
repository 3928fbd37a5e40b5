about: >-
  The id is null.
source: https://github.com/vercel/ai/issues/7834
anyone: true
replies:
- calls: [{arguments: {city: Paris}, id: null}]
- content: Yes, take an umbrella.
