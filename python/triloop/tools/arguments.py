"""From the arguments that a model wrote to those that a tool gets."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from triloop.stop import ToolError
from triloop.support import json
from triloop.support.json import Object
from triloop.support.schema.parts import for_items, for_property
from triloop.support.schema.schema import fits, fits_within, problems, summary
from triloop.support.schema.scope import Schema, Scope, TooComplex
from triloop.support.text import say


def checked(schema: Object, arguments: Object | None) -> Object:
    """The arguments with defaults and conversions, or a ToolError that says what to correct."""
    if arguments is None:
        raise ToolError(say("tool.broken_arguments"))
    prepared = _with_conversions(schema, arguments)
    if not (found := problems(schema, prepared, "arguments")):
        return prepared
    if prepared != arguments and fits(schema, arguments):  # a default broke another part's rule
        return arguments
    raise ToolError(say("tool.invalid_arguments", problems=summary(found)))


def _with_conversions(schema: Object, arguments: Object) -> Object:
    try:
        return dict(_prepare(schema, arguments, Scope(schema)))
    except (TooComplex, RecursionError):
        return arguments


def _prepare(schema: Schema, value: Any, scope: Scope) -> Any:
    scope.visit()
    if isinstance(schema, bool):
        return value
    value = _convert(schema, value)
    for part, inner in scope.joined(schema):
        value = _prepare(part, value, inner)
    for keyword in ("anyOf", "oneOf"):
        value = _choose(schema.get(keyword, []), value, scope)
    if isinstance(value, dict):
        given = {key: _prepare(for_property(schema, key), value[key], scope) for key in value}
        return _defaults(schema, scope) | given
    if isinstance(value, list):
        return [_prepare(for_items(schema), item, scope) for item in value]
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


def _choose(options: list[Schema], value: Any, scope: Scope) -> Any:
    """Prepare for an option that fits already, else for the first that can be made to."""
    for option in [option for option in options if fits_within(scope, option, value)] or options:
        if fits_within(scope, option, prepared := _prepare(option, value, scope)):
            return prepared
    return value


def _defaults(schema: Object, scope: Scope) -> Object:
    return {
        key: deepcopy(part["default"])
        for key, part in schema.get("properties", {}).items()
        if "default" in json.as_object(part) and fits_within(scope, part, part["default"])
    }
