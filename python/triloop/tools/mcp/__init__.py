"""A client of the Model Context Protocol, for tools only. Start reading at `mcp`."""
