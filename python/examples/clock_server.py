"""A very small MCP server, for the library examples. Real ones are built with an SDK."""

import json
import sys

RESULTS = {
    "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}},
    "tools/list": {"tools": [{"name": "now", "description": "Tell the time.", "inputSchema": {}}]},
    "tools/call": {"content": [{"type": "text", "text": "Tea time."}]},
}

for request in map(json.loads, sys.stdin):
    if "id" in request:
        result = RESULTS.get(request["method"])
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown."}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
