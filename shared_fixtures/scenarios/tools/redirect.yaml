about: >-
  A tool's redirect is not followed.
tools:
  moved: {runs: [{}], replies: [{status: 307, headers: {Location: elsewhere}}]}
  elsewhere: {runs: []}
replies:
- calls: [{name: moved, error: HTTP 307}]
- content: Yes, take an umbrella.
