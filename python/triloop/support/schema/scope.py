"""Where a check stands: the schema that a `$ref` points into, and the work done so far."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Union
from urllib.parse import unquote

from triloop.support.fixtures import LIMITS
from triloop.support.json import Object, as_object

Schema = Union[Object, bool]


class TooComplex(Exception):
    """The check was given up. Only a `$ref` or a `pattern` can make one run that long."""


@dataclass
class Steps:
    left: int = LIMITS["check_steps"]

    def spend(self, count: int) -> None:
        self.left -= count
        if self.left < 0:
            raise TooComplex


@dataclass(frozen=True)
class Scope:
    root: Schema
    steps: Steps = field(default_factory=Steps)
    depth: int = 0

    def visit(self) -> None:
        if self.depth:
            self.steps.spend(LIMITS["ref_steps"])

    def joined(self, schema: Object) -> list[tuple[Schema, Scope]]:
        """The schemas that apply as well as this one, each with its scope."""
        parts = [(part, self) for part in schema.get("allOf", [])]
        if (referred := target(self.root, schema.get("$ref", ""))) is None:
            return parts
        if self.depth == LIMITS["ref_depth"]:
            raise TooComplex
        return [(referred, replace(self, depth=self.depth + 1)), *parts]


def target(root: Schema, ref: str) -> Any:
    """What a reference such as `#/$defs/city` points at, or None if that is not within `root`."""
    if not ref.startswith("#"):
        return None
    start, *keys = unquote(ref).split("/")
    found: Any = root if start == "#" else None
    for key in keys:
        if isinstance(found, list):
            found = {str(index): item for index, item in enumerate(found)}
        found = as_object(found).get(key.replace("~1", "/").replace("~0", "~"))
    return found
