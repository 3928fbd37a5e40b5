about: >-
  A call comes without its type. It must go back with one.
source: https://github.com/vercel/ai/issues/7834
anyone: true
replies:
- calls: [{arguments: {city: Paris}, omit: [type]}]
- content: Yes, take an umbrella.
