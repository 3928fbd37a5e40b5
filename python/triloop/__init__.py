"""A tool-calling LLM agent. Start reading at `loop`, then see how `agent` puts it together."""

from triloop.agent import Agent
from triloop.conversation import Result
from triloop.stop import BadInput, ToolError
from triloop.support.cancel import Cancel
from triloop.tool import Tool
from triloop.tools.toolset import close_mcp_servers

__all__ = ["Agent", "BadInput", "Cancel", "Result", "Tool", "ToolError", "close_mcp_servers"]
__version__ = "0.1.0"
