"""Checks a tool-calling agent from the wire, against a strict mock of an OpenAI-style server."""
