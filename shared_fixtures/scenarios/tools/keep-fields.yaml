about: >-
  A tool names the fields of its result that the model needs. Text that is not JSON is left alone.
tools:
  search:
    keep_fields: [total, items.name, owner, absent]
    runs: [{}]
    replies:
    - body: {total: 2, page: 1, owner: {id: 7}, items: [{name: 雨伞, html: "<p>"}, {html: "<p>"}, 3]}
  text: {keep_fields: [total], runs: [{}], replies: [{body: Nothing found.}]}
replies:
- calls:
  - {name: search, result: '{"items":[{"name":"雨伞"},{},3],"owner":{"id":7},"total":2}'}
  - {name: text, result: Nothing found.}
- content: Yes, take an umbrella.
