about: >-
  A long result is cut to tool_result_chars, the mark included. One of just that length is not.
config: {tool_result_chars: 10}
tools:
  long: {runs: [{}], replies: [{body: abcdefghijk}]}
  exact: {runs: [{}], replies: [{body: 北京今天需要带伞吗？}]}
replies:
- calls: [{name: long, result: "abcd…[cut]"}, {name: exact, result: 北京今天需要带伞吗？}]
- content: Yes, take an umbrella.
