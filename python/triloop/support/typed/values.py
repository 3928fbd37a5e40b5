"""From checked JSON to the values that type hints ask for, and from any value back to JSON."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Annotated, Any, get_args, get_origin

from triloop.support.schema import fits
from triloop.support.typed.hints import UNIONS, Field, Schemas, fields_of


def typed(hint: Any, value: Any) -> Any:
    """Raises ValueError for what only the type can check, such as the 31st of February."""
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind is Annotated:
        return typed(parts[0], value)
    if kind in UNIONS:
        return typed(next((part for part in parts if _holds(part, value)), Any), value)
    if kind in (list, Sequence) and parts:
        return [typed(parts[0], item) for item in value]
    if kind in (dict, Mapping) and parts:
        return {key: typed(parts[1], item) for key, item in value.items()}
    if kind in (date, datetime):
        return kind.fromisoformat(value.replace("Z", "+00:00"))
    if kind is Decimal:
        return Decimal(str(value))
    if kind is float or (isinstance(hint, type) and issubclass(kind, Enum)):
        return kind(value)
    if hasattr(hint, "model_validate"):  # pydantic
        return hint.model_validate(value)
    if (fields := fields_of(hint)) is not None:
        return hint(**{f.name: typed(f.hint, value[f.name]) for f in fields if f.name in value})
    return value


def _holds(hint: Any, value: Any) -> bool:
    return fits(Schemas().of_arguments([Field("value", hint, True)]), {"value": value})


def plain(value: Any) -> Any:
    """A Decimal stays, so that it is spelled with its own digits."""
    if type(value) in (str, int, float):
        return value
    if isinstance(value, Enum):
        return plain(value.value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(plain, value))
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=str)
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, PurePath) or type(value).__name__ == "UUID":
        return str(value)
    if hasattr(value, "model_dump"):  # pydantic
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in dataclasses.fields(value)}
    return value
