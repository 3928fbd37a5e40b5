about: >-
  Keys with slashes, colons or nothing at all reach the tool as they were.
source: https://github.com/dakrone/cheshire/issues/65
tools:
  note: {runs: [{a/b: 1, "": 2, ":c": 3, /: 4, self: 5, 名: 6}]}
replies:
- calls: [{name: note, arguments: {a/b: 1, "": 2, ":c": 3, /: 4, self: 5, 名: 6}}]
- content: Yes, take an umbrella.
