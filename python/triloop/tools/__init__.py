"""Check, permit and run a call, of a built-in tool, an HTTP tool or your own."""
