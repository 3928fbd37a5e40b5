import enum
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal, Optional, TypedDict

import pydantic
import pytest
from triloop import Agent, BadInput, Tool
from triloop.seams import Call


class Size(enum.Enum):
    SMALL = "s"


@dataclass
class Part:
    name: str
    parts: list["Part"] = field(default_factory=list)


class Address(TypedDict):
    city: str


class Item(pydantic.BaseModel):
    code: str = pydantic.Field(pattern=r"^P\d+$")
    size: Size = Size.SMALL


def answer_of(function, **arguments):
    agent = Agent({"model": "m", "tools": []}, tools=[Tool.of(function, name="t")])
    return agent.loop.run(Call("c1", "t", arguments), False).text


def test_the_docstring_and_the_hints_become_the_definition():
    def order(
        count: Annotated[int, {"minimum": 1}],
        when: Annotated[Optional[date], "The day."] = None,
        speed: Literal["slow", "fast"] = "slow",
    ):
        """Place an order.

        Args:
            count (int): How many,
                at least one.
            speed: How soon.

        Returns:
            Its number.
        """

    assert Tool.of(order).definition()["function"] == {
        "name": "order",
        "description": "Place an order.",
        "parameters": {
            "type": "object",
            "properties": {
                "count": {
                    "type": "integer",
                    "minimum": 1,
                    "description": "How many, at least one.",
                },
                "when": {
                    "anyOf": [{"type": "string", "format": "date"}, {"type": "null"}],
                    "description": "The day.",
                },
                "speed": {"enum": ["slow", "fast"], "description": "How soon."},
            },
            "required": ["count"],
            "additionalProperties": False,
        },
    }


@pytest.mark.parametrize(
    ("hint", "given", "expected"),
    [
        (float, 2, 2.0),
        (Decimal, 0.1, Decimal("0.1")),
        (Size, "s", Size.SMALL),
        (Optional[date], "2026-01-31", date(2026, 1, 31)),
        (Optional[date], None, None),
        (dict[str, list[Size]], {"a": ["s"]}, {"a": [Size.SMALL]}),
        (Part, {"name": "a", "parts": [{"name": "b"}]}, Part("a", [Part("b")])),
        (Address, {"city": "Paris"}, {"city": "Paris"}),
        (list[Item], [{"code": "P1"}], [Item(code="P1")]),
    ],
)
def test_an_argument_has_the_type_of_its_hint(hint, given, expected):
    def function(value: hint):
        return repr(value)

    assert answer_of(function, value=given) == repr(expected)


@pytest.mark.parametrize(
    ("hint", "given", "words"),
    [
        (date, "2026-02-31", "day is out of range"),
        (Item, {"code": "umbrella"}, "must match the pattern"),
        (Part, {"name": "a", "parts": [{}]}, "parts[0].name is required"),
    ],
)
def test_the_model_is_told_of_a_wrong_argument(hint, given, words):
    def function(value: hint):
        raise AssertionError

    assert words in answer_of(function, value=given)


def test_a_result_of_common_types_becomes_json():
    def function():
        return [Decimal("19.90"), date(2026, 1, 31), Size.SMALL, Part("a"), Item(code="P1"), {2, 1}]

    assert answer_of(function) == (
        '[19.90,"2026-01-31","s",{"name":"a","parts":[]},{"code":"P1","size":"s"},[1,2]]'
    )


def test_what_a_partial_has_bound_is_out_of_the_models_reach():
    def orders(user: str, limit: int):
        return user

    assert answer_of(partial(orders, user="ann"), limit=1) == "ann"
    assert "arguments.user is unknown" in answer_of(
        partial(orders, user="ann"), limit=1, user="bob"
    )
    untyped = Tool("t", "", {"type": "object"}, partial(orders, user="ann", limit=1))
    outcome = Agent({"model": "m"}, tools=[untyped]).loop.run(Call("c", "t", {"user": "b"}), False)
    assert "arguments.user is not allowed" in outcome.text


def test_a_function_that_json_cannot_call_is_refused_with_the_reason():
    def untyped(value): ...
    def starred(*values: int): ...
    def opaque(value: bytes): ...

    for function, words in [(untyped, "no type hint"), (starred, "name"), (opaque, "bytes")]:
        with pytest.raises(BadInput, match=f"{function.__name__} cannot be a tool: .*{words}"):
            Tool.of(function)
