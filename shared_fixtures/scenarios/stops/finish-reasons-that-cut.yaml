about: >-
  Gemini, Mistral, Cohere and watsonx each have their own words for a cut.
protocols: [chat, responses, messages]
modes: [plain]
turns:
- {replies: [{content: Half a, finish: MAX_TOKENS}], expect: {stop: truncated}}
- {replies: [{content: Half a, finish: model_length}], expect: {stop: truncated}}
- {replies: [{content: Half a, finish: ERROR_LIMIT}], expect: {stop: truncated}}
- {replies: [{content: Half a, finish: token_limit}], expect: {stop: truncated}}
- {replies: [{content: Half a, finish: time_limit}], expect: {stop: truncated}}
