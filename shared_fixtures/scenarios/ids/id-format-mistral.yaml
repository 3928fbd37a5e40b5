about: >-
  Mistral takes only ids of nine letters and digits. Made-up ids have that form, and clash with no
  other.
source: https://github.com/langchain-ai/langchain/pull/24668
replies:
- calls: [{arguments: {city: Paris}, id: ""}, {arguments: {city: Tokyo}, id: call00001}]
- calls: [{arguments: {city: Paris}, id: ""}]
  request: {last: [{tool_call_id: call00002}, {tool_call_id: call00001}]}
- content: Yes, take an umbrella.
  request: {last: [{tool_call_id: call00003}]}
