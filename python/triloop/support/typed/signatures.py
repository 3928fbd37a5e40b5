"""From a function to the fields of a tool."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

from triloop.stop import BadInput, ToolError
from triloop.support.json import Object
from triloop.support.text import excerpt, say
from triloop.support.typed import values
from triloop.support.typed.hints import Field, Schemas

SECTION = re.compile(r"^(Args|Arguments|Parameters|Returns|Raises):?$|^:(param|return)", re.M)


def described(function: Callable[..., object]) -> Object:
    """What a `partial` has filled in is the program's, and is not offered to the model."""
    inner = function.func if isinstance(function, partial) else function
    name, docstring = getattr(inner, "__name__", repr(inner)), inspect.getdoc(inner) or ""
    try:
        hints = get_type_hints(inner, include_extras=True)
        fields = [_field(each, hints, docstring) for each in _open_parameters(function)]
        parameters = Schemas().of_arguments(fields)
    except (NameError, TypeError) as error:
        raise BadInput(say("config.untyped", name=name, problem=error)) from error

    def call(**arguments: Any) -> object:
        try:
            typed = {key: values.typed(hints[key], value) for key, value in arguments.items()}
        except (ValueError, ArithmeticError) as error:
            raise ToolError(say("tool.invalid_arguments", problems=excerpt(str(error)))) from error
        return function(**typed)

    description = SECTION.split(docstring)[0].strip()
    return {"name": name, "description": description, "parameters": parameters, "function": call}


def _open_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    filled = function.keywords if isinstance(function, partial) else {}
    parameters = inspect.signature(function).parameters.values()
    return [each for each in parameters if each.name not in filled]


def _field(parameter: inspect.Parameter, hints: Object, docstring: str) -> Field:
    name = parameter.name
    if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
        raise TypeError(f"{parameter} cannot be passed by its name")
    if name not in hints:
        raise TypeError(f"{name} has no type hint")
    return Field(name, hints[name], parameter.default is parameter.empty, _about(name, docstring))


def _about(name: str, docstring: str) -> str:
    """From "name: text" under Args, or from ":param name: text", with the lines indented below."""
    entry = rf"^(?:( +){name}(?: \(.*?\))?|():param (?:\S+ )?{name}):(.*(?:\n(?:\1|\2) +\S.*)*)"
    found = re.search(entry, docstring, re.M)
    return " ".join(found[3].split()) if found else ""
