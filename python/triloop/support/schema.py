"""The part of JSON Schema that the agents enforce. Other keywords are passed over."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from triloop.support import json
from triloop.support.fixtures import LIMITS
from triloop.support.json import Object
from triloop.support.text import say

TYPES = {str: "string", bool: "boolean", list: "array", dict: "object", type(None): "null"}

HOLDS: dict[str, Callable[[Any, Any], bool]] = {
    "type": lambda wanted, value: any(is_a(kind, value) for kind in _listed(wanted)),
    "enum": lambda wanted, value: json.encode(value) in map(json.encode, wanted),
    "const": lambda wanted, value: json.encode(value) == json.encode(wanted),
    "anyOf": lambda wanted, value: any(fits(option, value) for option in wanted),
    "minimum": lambda wanted, value: not is_a("number", value) or value >= wanted,
    "maximum": lambda wanted, value: not is_a("number", value) or value <= wanted,
    "minLength": lambda wanted, value: not is_a("string", value) or len(value) >= wanted,
    "maxLength": lambda wanted, value: not is_a("string", value) or len(value) <= wanted,
    "minItems": lambda wanted, value: not is_a("array", value) or len(value) >= wanted,
    "maxItems": lambda wanted, value: not is_a("array", value) or len(value) <= wanted,
}


def problems(schema: Object | bool, value: Any, path: str) -> Iterator[str]:
    """Say what is wrong with the value at `path`, a sentence for each fault."""
    if isinstance(schema, bool):
        yield from [] if schema else [say("schema.false", path=path)]
        return
    for keyword, holds in HOLDS.items():
        if keyword in schema and not holds(schema[keyword], value):
            yield say(f"schema.{keyword}", path=path, wanted=json.encode(schema[keyword]))
    if isinstance(value, dict):
        yield from _property_problems(schema, value, path)
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from problems(for_items(schema), item, f"{path}[{index}]")


def _property_problems(schema: Object, value: Object, path: str) -> Iterator[str]:
    known = schema.get("properties", {})
    for key in schema.get("required", []):
        if key not in value:
            yield say("schema.required", path=f"{path}.{key}")
    for key in sorted(value):
        if key not in known and for_property(schema, key) is False:
            yield say("schema.unknown", path=f"{path}.{key}", known=", ".join(sorted(known)))
        else:
            yield from problems(for_property(schema, key), value[key], f"{path}.{key}")


def for_property(schema: Object, key: str) -> Any:
    others = "patternProperties" in schema or schema.get("additionalProperties", True)
    return schema.get("properties", {}).get(key, others)


def for_items(schema: Object) -> Any:
    return "prefixItems" in schema or schema.get("items", True)


def fits(schema: Object | bool, value: Any) -> bool:
    return not any(problems(schema, value, ""))


def summary(found: Iterable[str]) -> str:
    """The first few problems on one line, which is empty if there are none."""
    return "; ".join(islice(found, LIMITS["problems_shown"]))


def is_a(kind: str, value: Any) -> bool:
    if type(value) in (int, float):
        return kind == "number" or (kind == "integer" and value % 1 == 0)
    return kind == TYPES.get(type(value))


def _listed(kinds: str | list[str]) -> list[str]:
    return [kinds] if isinstance(kinds, str) else kinds
