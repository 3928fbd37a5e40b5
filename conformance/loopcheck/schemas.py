"""The shared JSON schemas. They check shapes; the numbered rules check order."""

import json
from dataclasses import dataclass
from functools import cache
from textwrap import shorten
from typing import Any

import jsonschema_rs

from loopcheck.basics import FIXTURES


@dataclass(frozen=True)
class Problem:
    path: list[str | int]
    text: str

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        place = "".join(steps).lstrip(".")
        return f"{place}: {self.text}" if place else self.text


def problems(name: str, value: Any) -> list[Problem]:
    validator = _validator(name)
    if validator.is_valid(value):
        return []
    errors = validator.iter_errors(value)
    return [Problem(error.instance_path, _brief(error.message)) for error in errors]


def _brief(message: str) -> str:
    """A message starts with the whole value at fault, and ends with what is wrong."""
    return message if len(message) < 300 else f"{shorten(message[:150], 100)} … {message[-150:]}"


def load(name: str) -> Any:
    return json.loads((FIXTURES / "schemas" / f"{name}.schema.json").read_bytes())


@cache
def _validator(name: str) -> jsonschema_rs.Draft202012Validator:
    def sibling(uri: str) -> Any:
        return load(uri.rpartition("/")[2].removesuffix(".schema.json"))

    return jsonschema_rs.Draft202012Validator(load(name), retriever=sibling)
