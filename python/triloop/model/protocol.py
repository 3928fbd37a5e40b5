"""A protocol: all that the client must know of one way to talk to a model.

The rest of the agent knows requests and messages in one form only, that of chat completions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from triloop.model.draft import Draft
from triloop.support.json import Object
from triloop.support.sse import Event

Show = Callable[[str], None]
ErrorKind = Literal["context_overflow", "unsupported_field", "temporary", "final"]


@dataclass(frozen=True)
class Protocol:
    # What follows the base URL.
    path: str
    # From the key, which may be empty, to the headers that the server wants.
    headers: Callable[[str], dict[str, str]]
    # From a request to the body that is posted.
    encode: Callable[[Object], Object]
    # From the body of a reply to what it says. Raises Unusable or Failure.
    decode: Callable[[Object], Draft]
    # From a stream to the body that it spells, or None if it was cut. Shows text as it comes.
    assemble: Callable[[Iterable[Event], Show], Object | None]
    # From an error's status, if it has one, its object and the whole body, to its kind.
    classify: Callable[[int | None, Object, str], ErrorKind]


@dataclass
class Unusable(Exception):
    """The server sent this body in place of a reply."""

    body: str
