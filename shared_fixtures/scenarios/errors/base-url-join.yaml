about: >-
  Slashes at the end of the base URL are dropped, and a query is kept.
source: https://github.com/lmstudio-ai/lmstudio-bug-tracker/issues/618
config: {base_url: "{mock}/v1//?api-version=2"}
replies:
- content: Yes, take an umbrella.
  request: {path: "/v1/chat/completions?api-version=2"}
