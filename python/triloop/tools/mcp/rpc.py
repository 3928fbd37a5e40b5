"""JSON-RPC messages, and what a transport must do with them."""

from __future__ import annotations

from typing import Any, Protocol

from triloop.stop import Failure
from triloop.support import json
from triloop.support.fixtures import load
from triloop.support.json import Object
from triloop.support.text import excerpt, say

MCP: Object = load("mcp")
BOUNDS: dict[str, int] = MCP["limits"]


class Transport(Protocol):
    def exchange(self, message: Object, headers: dict[str, str], timeout_s: float) -> Object:
        """The reply, which is empty for a notification. Raises Failure."""

    def is_open(self) -> bool: ...

    def close(self) -> None: ...


def failure(code: str, **values: object) -> Failure:
    return Failure(code, say(f"mcp.{code}", **values))


def message(**fields: Any) -> Object:
    return {"jsonrpc": "2.0", **fields}


def is_request(received: Object) -> bool:
    return "method" in received and "id" in received


def replied_id(received: Object) -> str | None:
    """As text, since some servers send a number back as a string."""
    is_reply = "method" not in received and ("result" in received or "error" in received)
    return str(received.get("id")) if is_reply else None


def answer(request: Object) -> Object:
    """A legacy server may ask things of its client. This one offers only a sign of life."""
    if request["method"] == "ping":
        return message(id=request["id"], result={})
    return message(id=request["id"], error={"code": -32601, "message": "Method not found"})


def result(reply: Object) -> Object:
    if (error := reply.get("error")) is not None:
        detail = json.as_string(json.as_object(error).get("message")) or json.encode(error)
        raise failure("refused", detail=excerpt(detail))
    if not isinstance(reply.get("result"), dict):
        raise failure("no_reply")
    return json.as_object(reply["result"])
