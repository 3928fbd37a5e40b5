"""Anthropic's Messages protocol, with the quirks of the servers that speak it."""
