about: >-
  Gemini, Bedrock and Cohere each have their own words for a filter. Half a text is no answer.
protocols: [chat, responses, messages]
modes: [plain]
turns:
- {replies: [{content: Half a, finish: "content_filter: RECITATION"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "content_filter: OTHER"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "SAFETY"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "BLOCKLIST"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "PROHIBITED_CONTENT"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "SPII"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "LANGUAGE"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "IMAGE_SAFETY"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "guardrail_intervened"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "content_filtered"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "ERROR_TOXIC"}], expect: {stop: refused}}
- {replies: [{content: Half a, finish: "blocked_by_a_rule_of_ours"}], expect: {stop: refused}}
