"""Exact arithmetic, by a parser that knows numbers and signs and nothing else.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = ("+" | "-") signed | atom ["^" signed]
atom    = number | "(" sum ")"
"""

from __future__ import annotations

import re
from collections import deque
from fractions import Fraction

from triloop.stop import ToolError
from triloop.support.fixtures import LIMITS, load
from triloop.support.text import say

SIGNS = str.maketrans(load("calculator"))
NUMBER = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?")
TOKEN = re.compile(rf"{NUMBER.pattern}|[^ \t\r\n]")
TOO_LARGE = 10 ** LIMITS["number_digits"]


def calculate(expression: str) -> str:
    if len(expression) > LIMITS["expression_chars"]:
        raise _past("long", "expression_chars")
    plain = expression.translate(SIGNS).replace("**", "^")
    tokens = deque(match[0] for match in TOKEN.finditer(plain))
    value = _sum(tokens, depth=0)
    if tokens:
        raise _unexpected(tokens)
    return _spell(value)


def _sum(tokens: deque[str], depth: int) -> Fraction:
    value = _product(tokens, depth)
    while sign := _take(tokens, "+", "-"):
        value = _apply(sign, value, _product(tokens, depth))
    return value


def _product(tokens: deque[str], depth: int) -> Fraction:
    value = _signed(tokens, depth)
    while sign := _take(tokens, "*", "/"):
        value = _apply(sign, value, _signed(tokens, depth))
    return value


def _signed(tokens: deque[str], depth: int) -> Fraction:
    if depth > LIMITS["expression_depth"]:
        raise _past("deep", "expression_depth")
    if sign := _take(tokens, "+", "-"):
        return _apply(sign, Fraction(0), _signed(tokens, depth + 1))
    value = _atom(tokens, depth)
    return _apply("^", value, _signed(tokens, depth + 1)) if _take(tokens, "^") else value


def _atom(tokens: deque[str], depth: int) -> Fraction:
    if _take(tokens, "("):
        value = _sum(tokens, depth + 1)
        if _take(tokens, ")"):
            return value
    elif tokens and (number := NUMBER.fullmatch(tokens[0])):
        tokens.popleft()
        scale = _apply("^", Fraction(10), Fraction(number[2] or 0))
        return _apply("*", Fraction(number[1]), scale)
    raise _unexpected(tokens)


def _take(tokens: deque[str], *wanted: str) -> str | None:
    return tokens.popleft() if tokens and tokens[0] in wanted else None


def _apply(sign: str, left: Fraction, right: Fraction) -> Fraction:
    operations = {
        "+": lambda: left + right,
        "-": lambda: left - right,
        "*": lambda: left * right,
        "/": lambda: left / right,
        "^": lambda: _power(left, right),
    }
    try:
        value = operations[sign]()
    except ZeroDivisionError:
        raise ToolError(say("calculator.zero")) from None
    if _size(value) >= TOO_LARGE:
        raise _past("large", "number_digits")
    return value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    """Refuse a huge power before working it out: 9^9^9 would take hours."""
    if exponent.denominator != 1:
        raise ToolError(say("calculator.exponent"))
    if (_size(base).bit_length() - 1) * abs(exponent) > TOO_LARGE.bit_length():
        raise _past("large", "number_digits")
    return base**exponent.numerator


def _size(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator)


def _spell(value: Fraction) -> str:
    """Exact where the decimals end; otherwise rounded, to 15 significant places or more."""
    top, bottom = abs(value.numerator), value.denominator
    places = 4 * len(str(bottom))
    if 10**places % bottom:
        places = 15 + max(0, len(str(bottom)) - len(str(top)))
    whole, decimals = divmod((2 * top * 10**places + bottom) // (2 * bottom), 10**places)
    digits = f"{whole}.{decimals:0{places}}".rstrip("0").rstrip(".")
    return f"-{digits}" if value < 0 else digits


def _unexpected(tokens: deque[str]) -> ToolError:
    text = say("calculator.syntax", token=tokens[0]) if tokens else say("calculator.unfinished")
    return ToolError(text)


def _past(problem: str, limit: str) -> ToolError:
    return ToolError(say(f"calculator.{problem}", limit=LIMITS[limit]))
