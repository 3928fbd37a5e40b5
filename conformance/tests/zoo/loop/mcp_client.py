"""A client of an MCP server over HTTP, for the designs that take their tool from one."""

import json
import os
from itertools import count

import stream
from web import post

CLIENT = {"name": "zoo", "version": "1"}


class Server:
    def __init__(self):
        self.headers = {"Accept": "application/json, text/event-stream"}
        self.ids = count(1)

    def tools(self):
        return [
            {
                "type": "function",
                "function": {"name": tool["name"], "parameters": tool["inputSchema"]},
            }
            for tool in self.request("tools/list", {})["tools"]
        ]

    def call(self, name, arguments):
        result = self.request("tools/call", {"name": name, "arguments": arguments})
        text = "".join(part["text"] for part in result["content"] if part["type"] == "text")
        return f"Error: {text}" if result.get("isError") else text

    def request(self, method, params):
        number = next(self.ids)
        headers, text = self.send({"id": number, "method": method, "params": params})
        is_stream = headers.get_content_type() == "text/event-stream"
        texts = [data for _, data in stream.events(text)] if is_stream else [text]
        reply = next(each for each in map(json.loads, texts) if each.get("id") == number)
        if "error" in reply:
            raise OSError(reply["error"]["message"])
        return reply["result"]

    def send(self, message):
        url = os.environ["LOOPCHECK_MCP_URL"]
        _, headers, text = post(url, {"jsonrpc": "2.0", **message}, self.headers)
        if session := headers["Mcp-Session-Id"]:
            self.headers["Mcp-Session-Id"] = session
        return headers, text


class WithHandshake(Server):
    """The protocol up to 2025-11-25."""

    def __init__(self):
        super().__init__()
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": CLIENT}
        self.headers["MCP-Protocol-Version"] = self.request("initialize", hello)["protocolVersion"]
        self.send({"method": "notifications/initialized"})


class Stateless(Server):
    """The protocol of 2026-07-28, in which each request says all about itself."""

    def request(self, method, params):
        about = {"protocolVersion": "2026-07-28", "clientCapabilities": {}, "clientInfo": CLIENT}
        self.headers |= {"MCP-Protocol-Version": about["protocolVersion"], "Mcp-Method": method}
        if method == "tools/call":
            self.headers["Mcp-Name"] = params["name"]
        meta = {f"io.modelcontextprotocol/{key}": value for key, value in about.items()}
        return super().request(method, params | {"_meta": meta})
