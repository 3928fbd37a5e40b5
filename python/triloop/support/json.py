"""JSON, read strictly and written in the one spelling that the three agents share."""

from __future__ import annotations

import json
import re
import sys
from decimal import Decimal
from typing import Any

from triloop.support.fixtures import LIMITS

Object = dict[str, Any]

ESCAPE = re.compile(r"\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f][0-9a-f]{2})|.)", re.I | re.A)
SHORT_ESCAPES = {'"': '"', "\\": "\\", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}
ESCAPES = {code: f"\\u{code:04X}" for code in range(32)} | {
    ord(char): f"\\{letter}" for char, letter in SHORT_ESCAPES.items()
}


def decode(text: str) -> Any:
    """Read exactly one value, or raise a ValueError that says what is wrong."""
    try:
        return _checked(json.loads(mend_surrogates(text)), depth=0)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise ValueError(f"nested more than {LIMITS['json_depth']} deep") from None


def decode_or_none(text: str) -> Any:
    try:
        return decode(text)
    except ValueError:
        return None


def mend_surrogates(text: str) -> str:
    """Replace each escape that spells half a character."""
    if "\\u" not in text:
        return text
    return ESCAPE.sub(lambda escape: r"\ufffd" if escape[1] else escape[0], text)


def _checked(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, (dict, list)) and depth == LIMITS["json_depth"]:
        raise RecursionError
    if isinstance(value, dict):
        return {key: _checked(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_checked(item, depth + 1) for item in value]
    if isinstance(value, (int, float)) and not abs(value) <= sys.float_info.max:
        raise ValueError("a number is out of range")
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def encode(value: Any) -> str:
    """Spell a value compactly, with sorted keys and no exponents."""
    if isinstance(value, str):
        return f'"{value.translate(ESCAPES)}"'
    if isinstance(value, dict):
        pairs = sorted((str(key), encode(item)) for key, item in value.items())
        return "{" + ",".join(f"{encode(key)}:{item}" for key, item in pairs) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(encode, value)) + "]"
    if isinstance(value, Decimal) and value.is_finite():
        return f"{value:f}"
    spelled = json.dumps(value, allow_nan=False)
    return f"{Decimal(spelled).normalize() + 0:f}" if isinstance(value, float) else spelled


def to_bytes(value: Any) -> bytes:
    """JSON for a machine to parse, where the spelling does not matter."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def without(fields: Object, *keys: str) -> Object:
    return {key: item for key, item in fields.items() if key not in keys}


def without_nulls(fields: Object) -> Object:
    return {key: item for key, item in fields.items() if item is not None}


def as_object(value: Any) -> Object:
    return value if isinstance(value, dict) else {}


def as_objects(value: Any) -> list[Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_string(value: Any) -> str:
    return value if isinstance(value, str) else ""
