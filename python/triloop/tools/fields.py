"""Keep only the named fields of a tool's JSON result. "items.name" reaches into lists too."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from triloop.support import json


def keep(result: str, names: Sequence[str]) -> str:
    value = json.decode_or_none(result) if names else None
    if not isinstance(value, (dict, list)):
        return result
    return json.encode(_keep(value, [name.split(".") for name in names]))


def _keep(value: Any, paths: list[list[str]]) -> Any:
    if [] in paths or not isinstance(value, (dict, list)):
        return value
    if isinstance(value, list):
        return [_keep(item, paths) for item in value]
    inner = {key: [rest for first, *rest in paths if first == key] for key in value}
    return {key: _keep(item, inner[key]) for key, item in value.items() if inner[key]}
