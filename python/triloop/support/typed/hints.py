"""From type hints to a JSON schema."""

from __future__ import annotations

import dataclasses
import types
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from triloop.support.json import Object

UNIONS = (Union, getattr(types, "UnionType", Union))
SIMPLE: dict[Any, Object] = {
    Any: {},
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    type(None): {"type": "null"},
    Decimal: {"type": "number"},
    date: {"type": "string", "format": "date"},
    datetime: {"type": "string", "format": "date-time"},
}


class Field(NamedTuple):
    name: str
    hint: Any
    required: bool
    about: str = ""


def fields_of(hint: Any) -> list[Field] | None:
    """Of a dataclass or a TypedDict. Nothing else has any."""
    if dataclasses.is_dataclass(hint):
        given = [each for each in dataclasses.fields(hint) if each.init]
        required = {f.name: f.default is f.default_factory is dataclasses.MISSING for f in given}
    elif hasattr(hint, "__required_keys__"):
        required = {name: name in hint.__required_keys__ for name in hint.__annotations__}
    else:
        return None
    hints = get_type_hints(hint, include_extras=True)
    return [Field(name, hints[name], required[name]) for name in required]


class Schemas:
    """Each class is defined once, under `$defs`, so that it may refer to itself."""

    def __init__(self) -> None:
        self.definitions: Object = {}

    def of_arguments(self, fields: list[Field]) -> Object:
        """Raises TypeError for a hint that JSON cannot carry."""
        schema = self.of_fields(fields)
        return schema | {"$defs": self.definitions} if self.definitions else schema

    def of_fields(self, fields: list[Field]) -> Object:
        return {
            "type": "object",
            "properties": {each.name: _about(self.of(each.hint), each.about) for each in fields},
            "required": [each.name for each in fields if each.required],
            "additionalProperties": False,
        }

    def of(self, hint: Any) -> Object:
        kind, parts = get_origin(hint) or hint, get_args(hint)
        if kind is Annotated:  # text describes it, and a dict adds keywords
            schema = self.of(parts[0])
            for note in parts[1:]:
                schema = schema | note if isinstance(note, dict) else _about(schema, note)
            return schema
        if kind in UNIONS:
            return {"anyOf": list(map(self.of, parts))}
        if kind is Literal:
            return {"enum": list(parts)}
        if kind in (list, Sequence):
            return {"type": "array", "items": self.of(parts[0] if parts else Any)}
        if kind in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(parts[1] if parts else Any)}
        return dict(SIMPLE[kind]) if kind in SIMPLE else self.of_class(hint)

    def of_class(self, hint: Any) -> Object:
        if isinstance(hint, type) and issubclass(hint, Enum):
            return {"enum": [member.value for member in hint]}
        if hasattr(hint, "model_json_schema"):  # pydantic
            schema: Object = hint.model_json_schema()
            self.definitions |= schema.pop("$defs", {})
            return schema
        if (fields := fields_of(hint)) is None:
            raise TypeError(f"JSON cannot carry {hint}")
        if hint.__name__ not in self.definitions:
            self.definitions[hint.__name__] = {}
            self.definitions[hint.__name__] = self.of_fields(fields)
        return {"$ref": f"#/$defs/{hint.__name__}"}


def _about(schema: Object, text: object) -> Object:
    return schema | {"description": text} if text and isinstance(text, str) else schema
