"""JSON that a person wrote, as an editor saved it."""

from __future__ import annotations

from pathlib import Path

from triloop.stop import BadInput
from triloop.support import json
from triloop.support.json import Object
from triloop.support.text import say


def read_object(path: str) -> Object:
    return parse_object(read_bytes(path), path)


def read_bytes(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError:
        raise BadInput(say("input.unreadable", source=path)) from None


def parse_object(content: bytes, source: str) -> Object:
    try:
        value = json.decode(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadInput(say("input.encoding", source=source)) from None
    except ValueError as error:
        raise BadInput(say("input.json", source=source, detail=error)) from None
    if not isinstance(value, dict):
        raise BadInput(say("input.not_object", source=source))
    return value
