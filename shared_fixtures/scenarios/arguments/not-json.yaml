about: >-
  What one JSON parser lets pass and another does not is refused by all three.
source: https://github.com/dakrone/cheshire/issues/65
tools:
  note: {runs: []}
replies:
- calls:
  - {name: note, text: '{"n": NaN}', error: not one complete}
  - {name: note, text: '{"n": 1e999}', error: not one complete}
  - {name: note, text: '{"n": 01}', error: not one complete}
  - {name: note, text: '{"n": 1,}', error: not one complete}
  - {name: note, text: "{\"n\": \"raw\nnewline\"}", error: not one complete}
  - {name: note, text: '{"n": 1} thanks', error: not one complete}
  - {name: note, text: '{"n": 1}}', error: not one complete}
  - {name: note, text: '[1, 2', error: not one complete}
  - {name: note, text: 7, error: not one complete}
- content: Yes, take an umbrella.
