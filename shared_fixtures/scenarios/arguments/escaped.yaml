about: >-
  Chinese arguments come as \u escapes.
anyone: true
replies:
- calls: [{arguments: {city: 北京}, spelled: escaped, result: {city: Beijing}}]
- content: Yes, take an umbrella.
