"""The ways in which a turn ends, or never starts."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from triloop.support.fixtures import LIMITS
from triloop.support.text import say


@dataclass
class Stop(Exception):
    """Ends the turn. `answer` is the text for the person, where there is one."""

    reason: str
    answer: str | None = None


@dataclass
class Failure(Exception):
    """A request or a tool went wrong. A temporary failure is worth another attempt."""

    code: str
    message: str
    temporary: bool = False
    wait_s: float = 0
    usage: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        return self.message


class ToolError(Failure):
    """Raise this in a tool to tell the model what to correct."""

    def __init__(self, message: str, *, temporary: bool = False, wait_s: float = 0) -> None:
        super().__init__("tool", message, temporary, wait_s)


class BadInput(Failure):
    """A command line, config, job or file that a person has to mend."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_input", message)


def past_limit(name: str) -> Failure:
    return Failure("limit", say("error.limit", name=name, limit=LIMITS[name]))
