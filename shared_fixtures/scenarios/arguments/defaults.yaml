about: >-
  Missing values get their defaults, at any depth. A given false or null is kept.
tools:
  find:
    parameters:
      properties:
        limit: {type: integer, default: 10}
        exact: {default: true}
        after: {default: today}
        sort: {type: object, default: {}, properties: {by: {default: date}}}
    runs:
    - {limit: 10, exact: true, after: today, sort: {}}
    - {limit: 10, exact: false, after: null, sort: {by: date}}
replies:
- calls:
  - {name: find}
  - {name: find, arguments: {exact: false, after: null, sort: {}}}
- content: Yes, take an umbrella.
