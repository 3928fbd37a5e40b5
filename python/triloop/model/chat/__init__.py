"""The chat completions protocol, with the quirks of the servers that speak it."""
