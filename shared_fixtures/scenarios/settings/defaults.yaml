about: >-
  With no settings, the request has the system message, three tools, an explicit stream flag, and
  nothing more.
modes: [plain]
replies:
- content: Yes, take an umbrella.
  request:
    has: {model: mock-model, stream: false}
    lacks: [temperature, max_tokens, tool_choice, stream_options]
    roles: system user
    tools: [get_current_weather, get_product_price, calculator]
