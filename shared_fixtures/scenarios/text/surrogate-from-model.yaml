about: >-
  The model sends half a character, in its text and in its arguments. Both become U+FFFD.
source: https://github.com/elizaOS/eliza/pull/18079
tools:
  note: {runs: [{text: "a\ufffd"}]}
replies:
- calls: [{name: note, text: '{"text": "a\ud83d"}'}]
- content: {$json: '"b\udc00"'}
expect: {answer: "b\ufffd"}
