about: >-
  A denied word is found at any depth, in keys too, whatever its case, width, spacing or escaping.
config: {denied_words: [drop table, 密码, "4711"]}
tools:
  sql: {runs: [{q: drop the table cloth}]}
replies:
- calls:
  - {name: sql, arguments: {q: "x; DROP\n  Table y"}, error: not allowed}
  - {name: sql, arguments: {a: [{b: [我的密码]}]}, spelled: escaped, error: not allowed}
  - {name: sql, arguments: {密码: 1}, error: not allowed}
  - {name: sql, arguments: {n: 4711}, error: not allowed}
  - {name: sql, arguments: {q: ｄｒｏｐ　ｔａｂｌｅ}, error: not allowed}
  - {name: sql, arguments: {q: "dr\u200bop table"}, error: not allowed}
  - {name: sql, arguments: {q: '{"inner": "\u0064rop table"}'}, error: not allowed}
  - {name: sql, arguments: {q: drop%20table}, error: not allowed}
  - {name: sql, arguments: {q: drop the table cloth}}
- content: Yes, take an umbrella.
expect: {denials: [sql, sql, sql, sql, sql, sql, sql, sql]}
