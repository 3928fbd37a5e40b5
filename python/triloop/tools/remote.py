"""An HTTP tool: the arguments are POSTed as JSON, and a 2xx body is the result."""

from __future__ import annotations

from triloop.stop import Failure, ToolError
from triloop.support import http, json, waits
from triloop.support.fixtures import LIMITS
from triloop.support.json import Object
from triloop.support.text import excerpt, say
from triloop.tool import Tool, timed_out


def tool(definition: Object, ca_file: str | None) -> Tool:
    def call(**arguments: object) -> str:
        return _post(definition["url"], arguments, made.timeout_s, ca_file)

    made = Tool(function=call, **definition)
    return made


def _post(url: str, arguments: Object, timeout_s: float, ca_file: str | None) -> str:
    try:
        with http.post(url, {}, json.encode(arguments).encode(), timeout_s, ca_file) as response:
            body = http.read_text(response.chunks, "tool_result_bytes")
    except Failure as failure:
        raise _for_the_model(failure, timeout_s) from failure
    if response.ok:
        return body
    raise ToolError(
        say("tool.status", status=response.status, detail=excerpt(body)),
        temporary=waits.is_temporary(response.status),
        wait_s=waits.asked_wait(response.headers, body),
    )


def _for_the_model(failure: Failure, timeout_s: float) -> ToolError:
    if failure.code == "timeout":
        return timed_out(timeout_s, temporary=True)
    if failure.code == "limit":
        return ToolError(say("tool.too_large", limit=LIMITS["tool_result_bytes"]))
    return ToolError(say("tool.unreachable"), temporary=failure.temporary)
