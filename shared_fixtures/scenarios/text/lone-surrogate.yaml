about: >-
  A cut by UTF-16 units would split an emoji, and several services reject the half that is left.
source: https://github.com/elizaOS/eliza/pull/18079
config: {tool_result_chars: 11}
tools:
  faces: {runs: [{}], replies: [{body: {$repeat: [😀, 20]}}]}
replies:
- calls: [{name: faces, result: "😀😀😀😀😀…[cut]"}]
- content: Yes, take an umbrella.
