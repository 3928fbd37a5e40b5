"""OpenAI's Responses protocol, with the quirks of the servers that speak it."""
