"""The schemas within a schema."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

from triloop.support.fixtures import load
from triloop.support.json import Object, as_object
from triloop.support.schema.scope import Schema, target

KEYWORDS: Object = load("schemas/keywords.schema")
UNDERSTOOD = {*KEYWORDS["properties"], *KEYWORDS["$defs"]["note"]["enum"]}


def for_property(schema: Object, key: str) -> Any:
    others = "patternProperties" in schema or schema.get("additionalProperties", True)
    return schema.get("properties", {}).get(key, others)


def for_items(schema: Object) -> Any:
    is_tuple = "prefixItems" in schema or isinstance(schema.get("items"), list)
    return is_tuple or schema.get("items", True)


def reachable(schema: Schema, root: Schema, path: str) -> Iterator[tuple[str, Any]]:
    """This schema and each that it holds or refers to, with its path. Outer ones come first."""
    waiting, followed = deque([(path, schema)]), set()
    while waiting:
        path, schema = waiting.popleft()
        yield path, schema
        waiting += [(f"{path}.{key}", part) for key, part in _inner(as_object(schema))]
        ref = as_object(schema).get("$ref", "")
        if ref not in followed and (referred := target(root, ref)) is not None:
            followed.add(ref)
            waiting.append((path, referred))


def _inner(schema: Object) -> list[tuple[str, Any]]:
    return [
        *sorted(schema.get("properties", {}).items()),
        *(
            (key, schema[key])
            for key in ("items", "additionalProperties")
            if key in schema and not (key == "items" and isinstance(schema[key], list))
        ),
        *((key, part) for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, [])),
    ]


def is_enforced(schema: Object, root: Schema) -> bool:
    """Whether a check passes over none of this schema's own keywords."""
    from triloop.support.schema import syntax  # loaded only where it is used

    return (
        set(schema) <= UNDERSTOOD
        and target(root, schema.get("$ref", "#")) is not None
        and syntax.parse(schema.get("pattern", "")) is not None
        and not isinstance(schema.get("items"), list)
        and not any(schema.get(key) is True for key in ("exclusiveMinimum", "exclusiveMaximum"))
    )
