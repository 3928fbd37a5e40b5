"""Between Python's types and JSON, so that a typed function can be a tool."""
