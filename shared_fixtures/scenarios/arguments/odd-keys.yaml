about: >-
  Keys with slashes, colons or nothing at all reach the tool as they were.
tools:
  note: {runs: [{a/b: 1, "": 2, ":c": 3, /: 4, self: 5, 名: 6}]}
replies:
- calls: [{name: note, arguments: {a/b: 1, "": 2, ":c": 3, /: 4, self: 5, 名: 6}}]
- content: Yes, take an umbrella.
