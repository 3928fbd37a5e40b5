"""A server built with MCP's official Python SDK, of either major version.

Given an argument, it serves HTTP and prints its port.
"""

import socket
import sys

import uvicorn
from pydantic import BaseModel, Field

try:
    from mcp.server.mcpserver import MCPServer
except ImportError:
    from mcp.server.fastmcp import FastMCP as MCPServer

server = MCPServer("shop")


class Item(BaseModel):
    code: str = Field(pattern=r"^P\d+$")
    count: int = Field(default=1, gt=0)


@server.tool()
def total(items: list[Item]) -> str:
    """Count the items."""
    return f"{sum(item.count for item in items)} 件"


@server.tool()
def fail() -> str:
    raise ValueError("Closed.")


if sys.argv[1:]:
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = server.streamable_http_app()
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
else:
    server.run()
