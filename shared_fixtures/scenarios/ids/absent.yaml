about: >-
  Two calls have no id at all.
source: https://github.com/vercel/ai/issues/7834
anyone: true
replies:
- calls: [{arguments: {city: Paris}, omit: [id]}, {arguments: {city: Tokyo}, omit: [id]}]
- content: Yes, take an umbrella.
