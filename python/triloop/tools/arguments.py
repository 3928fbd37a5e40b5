"""From the arguments that a model wrote to those that a tool gets."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from triloop.stop import ToolError
from triloop.support import json
from triloop.support.json import Object
from triloop.support.schema import fits, for_items, for_property, problems, summary
from triloop.support.text import say


def checked(schema: Object, arguments: Object | None) -> Object:
    """The arguments with defaults and conversions, or a ToolError that says what to correct."""
    if arguments is None:
        raise ToolError(say("tool.broken_arguments"))
    prepared: Object = _prepare(schema, arguments)
    if found := summary(problems(schema, prepared, "arguments")):
        raise ToolError(say("tool.invalid_arguments", problems=found))
    return prepared


def _prepare(schema: Object | bool, value: Any) -> Any:
    if isinstance(schema, bool):
        return value
    value = _choose(schema.get("anyOf", []), _convert(schema, value))
    if isinstance(value, dict):
        given = {key: _prepare(for_property(schema, key), item) for key, item in value.items()}
        return _defaults(schema) | given
    if isinstance(value, list):
        return [_prepare(for_items(schema), item) for item in value]
    return value


def _convert(schema: Object, value: Any) -> Any:
    """Read "5" as 5, or 5 as "5", but only where that mends a value of the wrong kind."""
    kind: Object = {key: schema[key] for key in ("type", "enum", "const") if key in schema}
    if fits(kind, value):
        return value
    other = _other_reading(value)
    return other if other is not None and fits(kind, other) else value


def _other_reading(value: Any) -> Any:
    if isinstance(value, str):
        spelled = json.decode_or_none(value)
        return None if isinstance(spelled, str) else spelled
    return str(value) if type(value) is int else None


def _choose(options: list[Object | bool], value: Any) -> Any:
    """Prepare for an option that fits already, else for the first that can be made to."""
    for option in [option for option in options if fits(option, value)] or options:
        if fits(option, prepared := _prepare(option, value)):
            return prepared
    return value


def _defaults(schema: Object) -> Object:
    return {
        key: deepcopy(part["default"])
        for key, part in schema.get("properties", {}).items()
        if isinstance(part, dict) and "default" in part and fits(part, part["default"])
    }
