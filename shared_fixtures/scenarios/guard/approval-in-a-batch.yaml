about: >-
  In a batch there is nobody to ask, so a tool that needs approval is denied.
config: {needs_approval: [refund], tools: [get_current_weather]}
tools:
  refund: {runs: []}
replies:
- calls: [{name: refund, error: approval}, {arguments: {city: Paris}}]
- content: Yes, take an umbrella.
expect: {denials: [refund]}
