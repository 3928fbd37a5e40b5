"""The headers in which a modern request repeats parts of its body, for a gateway to route by."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from triloop.support import json
from triloop.support.json import Object, as_object, as_string
from triloop.tools.mcp.rpc import MCP


def headers(method: str, params: Object, schema: Object) -> dict[str, str]:
    named = [("mcp-name", params["name"])] if "name" in params else []
    values = [("mcp-method", method), *named, *_marked(schema, params.get("arguments"))]
    return {name: _spelled(value) for name, value in values}


def _marked(schema: Object, value: Any) -> Iterator[tuple[str, Any]]:
    name = as_string(schema.get("x-mcp-header"))
    if isinstance(value, dict):
        for key, part in as_object(schema.get("properties")).items():
            yield from _marked(as_object(part), value.get(key))
    elif value is not None and re.fullmatch("[A-Za-z0-9!#$%&'*+.^_`|~-]+", name):
        yield f"mcp-param-{name.lower()}", value


def _spelled(value: Any) -> str:
    text = value if isinstance(value, str) else json.encode(value)
    if re.fullmatch(MCP["plain_header"], text):
        return text
    return f"=?base64?{b64encode(text.encode()).decode()}?="
