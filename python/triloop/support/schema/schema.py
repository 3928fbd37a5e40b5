"""Checks a value against a schema. Keywords that are not named here are passed over."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import ge, gt, le, lt
from typing import Any

from triloop.support import json
from triloop.support.fixtures import LIMITS
from triloop.support.json import Object, as_object
from triloop.support.schema.parts import KEYWORDS, for_items, for_property, is_enforced, reachable
from triloop.support.schema.scope import Schema, Scope, TooComplex
from triloop.support.text import say

Check = Callable[[Any, Any, Scope], bool]

ABOUT_PROPERTIES = ("properties", "required", "additionalProperties")
TYPES = {str: "string", bool: "boolean", list: "array", dict: "object", type(None): "null"}


def problems(schema: Schema, value: Any, path: str) -> list[str]:
    """Say what is wrong with the value at `path`, a sentence for each of the first few faults."""
    try:
        return list(islice(_problems(schema, value, path, Scope(schema)), LIMITS["problems_shown"]))
    except (TooComplex, RecursionError):
        return [say("schema.too_complex", path=path)]


def fits(schema: Schema, value: Any) -> bool:
    return not problems(schema, value, "")


def fits_within(scope: Scope, schema: Schema, value: Any) -> bool:
    """For a part of a larger schema. Raises TooComplex."""
    return not any(_problems(schema, value, "", scope))


def mistakes(schema: Any, path: str) -> list[str]:
    """What is wrong with the schema itself. Check nothing against one that has a mistake."""
    found = (problems(KEYWORDS, part, place) for place, part in reachable(schema, schema, path))
    return next(filter(None, found), [])


def summary(found: Iterable[str]) -> str:
    """The problems on one line, which is empty if there are none."""
    return "; ".join(found)


def _problems(schema: Schema, value: Any, path: str, scope: Scope) -> Iterator[str]:
    scope.visit()
    if isinstance(schema, bool):
        yield from [] if schema else [say("schema.false", path=path)]
        return
    for keyword in filter(schema.__contains__, CHECKS):
        if not CHECKS[keyword](schema[keyword], value, scope):
            yield say(f"schema.{keyword}", path=path, wanted=json.encode(schema[keyword]))
    for part, inner in scope.joined(schema):
        yield from _problems(part, value, path, inner)
    if isinstance(value, dict) and not schema.keys().isdisjoint(ABOUT_PROPERTIES):
        yield from _property_problems(schema, value, path, scope)
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _problems(for_items(schema), item, f"{path}[{index}]", scope)


def _property_problems(schema: Object, value: Object, path: str, scope: Scope) -> Iterator[str]:
    known = schema.get("properties", {})
    for key in schema.get("required", []):
        if key not in value:
            yield say("schema.required", path=f"{path}.{key}")
    # Plain values first: a tag then rules out an option before its whole tree is searched.
    for key in sorted(value, key=lambda key: (isinstance(value[key], (dict, list)), key)):
        if key not in known and for_property(schema, key) is False:
            yield say("schema.unknown", path=f"{path}.{key}", known=", ".join(sorted(known)))
        else:
            yield from _problems(for_property(schema, key), value[key], f"{path}.{key}", scope)


def _is_a(kind: str, value: Any) -> bool:
    if type(value) in (int, float):
        return kind == "number" or (kind == "integer" and value % 1 == 0)
    return kind == TYPES.get(type(value))


def _has_type(kinds: str | list[str], value: Any, scope: Scope) -> bool:
    if isinstance(kinds, str):
        return _is_a(kinds, value)
    return any(_is_a(kind, value) for kind in kinds)


def _bound(kind: str, within: Callable[[Any, Any], bool]) -> Check:
    def holds(wanted: Any, value: Any, scope: Scope) -> bool:
        applies = _is_a(kind, value) and _is_a("number", wanted)
        return not applies or within(value if kind == "number" else len(value), wanted)

    return holds


def _has_pattern(source: str, value: Any, scope: Scope) -> bool:
    if not isinstance(value, str):
        return True
    scope.steps.spend(len(source) + len(value))
    from triloop.support.schema import pattern, syntax  # loaded only where they are used

    parsed = syntax.parse(source)
    return not parsed or pattern.Search(value, scope.steps).finds(parsed)


def _fits_one(options: list[Schema], value: Any, scope: Scope) -> bool:
    """An option may seem to fit only for a keyword that is passed over. It counts as no second."""
    fitting = [option for option in options if fits_within(scope, option, value)]
    if len(fitting) < 2:
        return bool(fitting)
    return sum(_is_certain(option, scope.root) for option in fitting) < 2


def _is_certain(option: Schema, root: Schema) -> bool:
    return all(is_enforced(as_object(part), root) for _, part in reachable(option, root, ""))


CHECKS: dict[str, Check] = {
    "type": _has_type,
    "enum": lambda wanted, value, _: json.encode(value) in map(json.encode, wanted),
    "const": lambda wanted, value, _: json.encode(value) == json.encode(wanted),
    "anyOf": lambda wanted, value, scope: any(fits_within(scope, each, value) for each in wanted),
    "oneOf": _fits_one,
    "minimum": _bound("number", ge),
    "maximum": _bound("number", le),
    "exclusiveMinimum": _bound("number", gt),
    "exclusiveMaximum": _bound("number", lt),
    "minLength": _bound("string", ge),
    "maxLength": _bound("string", le),
    "pattern": _has_pattern,
    "minItems": _bound("array", ge),
    "maxItems": _bound("array", le),
}
