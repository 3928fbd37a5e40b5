about: >-
  A pattern means the same in the three, whatever their own regular expressions would say.
modes: [plain]
tools:
  note:
    parameters:
      type: object
      properties:
        digits: {pattern: '^\d+$'}
        one: {pattern: '^.$'}
        word: {pattern: '\bcat\b'}
        name: {pattern: '^[\p{L}\s\-]{2,5}$'}
        mail: {pattern: '^(?!\.)(?!.*\.\.)[\w.-]+@(?:[a-z]+\.)+[a-z]{2,}$'}
        odd: {pattern: '^[a&&b\u4e00-\u9fff]+$'}
    runs: [&sound {digits: "12", one: 😀, word: a cat., name: Zoë 李, mail: a.b@example.org, odd: "&北"}]
replies:
- calls:
  - {name: note, arguments: {digits: "12\n"}, error: digits must match}
  - {name: note, arguments: {digits: "١٢"}, error: digits must match}
  - {name: note, arguments: {one: "\r"}, error: one must match}
  - {name: note, arguments: {word: cats}, error: word must match}
  - {name: note, arguments: {name: R2D2}, error: name must match}
  - {name: note, arguments: {name: Joanna}, error: name must match}
  - {name: note, arguments: {mail: a..b@example.org}, error: mail must match}
  - {name: note, arguments: *sound}
- content: Yes, take an umbrella.
