"""Keeping a report small, whatever an agent sent. Every cut says how much it left out."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import Any, TypeVar

SHOWN_CHARS, LEAST_CHARS, NOTE_CHARS, SHOWN_ITEMS = 20_000, 200, 30, 30

T = TypeVar("T")


def spelled(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def cut(text: str, room: int = SHOWN_CHARS) -> str:
    """Both ends stay, since a fault is as often at the end."""
    if len(text) <= room + NOTE_CHARS:
        return text
    half = room // 2
    return f"{text[:half]}… [{len(text) - 2 * half:,} characters left out] …{text[-half:]}"


def clipped(value: Any, room: int = SHOWN_CHARS) -> Any:
    """The value itself if its JSON fits in `room` characters, and else one of a like shape."""
    if isinstance(value, str):
        return cut(value, max(room, LEAST_CHARS))
    if not isinstance(value, list | dict) or len(text := spelled(value)) <= max(room, LEAST_CHARS):
        return value
    if room < LEAST_CHARS:
        return cut(text, LEAST_CHARS)
    share, rest = room // (min(len(value), SHOWN_ITEMS) + 1), len(value) - SHOWN_ITEMS
    note = f"[{rest:,} more left out]"
    if isinstance(value, list):
        return [clipped(item, share) for item in value[:SHOWN_ITEMS]] + ([note] if rest > 0 else [])
    items = islice(value.items(), SHOWN_ITEMS)
    kept = {cut(key, LEAST_CHARS): clipped(item, share) for key, item in items}
    return kept | ({"…": note} if rest > 0 else {})


def ends(items: Sequence[T], first: int, last: int) -> list[T]:
    return [*items[:first], *items[max(first, len(items) - last) :]]


class Pool:
    """Holds each distinct value once, under a number."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.numbers: dict[str, int] = {}

    def number(self, value: Any) -> int:
        number = self.numbers.setdefault(json.dumps(value), len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number

    def shared(self, value: T) -> T:
        """The first equal value that was seen, so that this one can be freed."""
        first: T = self.values[self.number(value)]
        return first
