"""Reads a `pattern`, in the subset of ECMAScript's syntax that the three agents share."""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from collections.abc import Callable
from functools import lru_cache

from triloop.support.fixtures import LIMITS, load
from triloop.support.schema.pattern import Ahead, Anchor, Char, Either, Piece, Repeat

Allows = Callable[[str], bool]

SYNTAX = load("regex")
UNIT = re.compile(SYNTAX["unit"], re.S)
TOKEN = re.compile(f"{SYNTAX['token']}|{SYNTAX['unit']}", re.S)
COUNT = re.compile(r"([*+?])\??|\{([0-9]+)(,?)([0-9]*)\}\??")


@lru_cache(maxsize=256)
def parse(source: str) -> Piece | None:
    """None if the pattern is outside the subset."""
    if len(source) > LIMITS["pattern_chars"]:
        return None
    tokens = deque(TOKEN.findall(source))
    try:
        pattern = _either(tokens, depth=0)
    except (ValueError, IndexError):
        return None
    return None if tokens else pattern


def _either(tokens: deque[str], depth: int) -> Piece:
    """Read up to a closing bracket, or to the end."""
    branches: list[list[Piece]] = [[]]
    while tokens and tokens[0] != ")":
        if (token := tokens.popleft()) == "|":
            branches.append([])
        else:
            piece = _group(token, tokens, depth) if token[0] == "(" else _single(token)
            branches[-1].append(_counted(piece, tokens))
    return Either(branches)


def _group(opening: str, tokens: deque[str], depth: int) -> Piece:
    if depth == LIMITS["pattern_depth"]:
        raise ValueError(opening)
    inner = _either(tokens, depth + 1)
    tokens.popleft()
    return Ahead(inner, opening == "(?=") if opening in ("(?=", "(?!") else inner


def _counted(piece: Piece, tokens: deque[str]) -> Piece:
    if not (tokens and (count := COUNT.fullmatch(tokens[0]))):
        return piece
    tokens.popleft()
    sign, least, comma, most = count.groups()
    if sign:
        return Repeat(piece, *SYNTAX["counts"][sign])
    return Repeat(piece, int(least), int(most or least) if most or not comma else None)


def _single(token: str) -> Piece:
    if token in ANCHORS:
        return Anchor(ANCHORS[token])
    if token == "[" or token[0] in "*+?{":
        raise ValueError(token)
    if token == "." or token[0] == "[":
        return Char(_class(SYNTAX["any"] if token == "." else token))
    return Char(_member(token))


def _class(token: str) -> Allows:
    negated, members = token[1] == "^", []
    units = UNIT.findall(token[1 + negated : -1])
    while units:
        if len(units) > 2 and units[1] == "-" and not (_is_set(units[0]) or _is_set(units[2])):
            members.append(_between(_char(units[0]), _char(units[2])))
            del units[:3]
        else:
            members.append(_member(units.pop(0)))
    return lambda char: any(allows(char) for allows in members) != negated


def _is_set(unit: str) -> bool:
    return unit in SYNTAX["classes"] or unit in SYNTAX["categories"]


def _member(unit: str) -> Allows:
    if unit in SYNTAX["classes"]:
        return _class(SYNTAX["classes"][unit])
    if unit in SYNTAX["categories"]:
        return lambda char: unicodedata.category(char).startswith(SYNTAX["categories"][unit])
    return _between(_char(unit), _char(unit))


def _between(first: str, last: str) -> Allows:
    return lambda char: first <= char <= last


def _char(unit: str) -> str:
    if unit in SYNTAX["controls"]:
        return chr(SYNTAX["controls"][unit])
    if re.fullmatch(r"\\[ux].+", unit):
        return chr(int(unit[2:], 16))
    if re.fullmatch(r"[^\\]|\\[^A-Za-z0-9]", unit):
        return unit[-1]
    raise ValueError(unit)


def _is_edge(text: str, at: int) -> bool:
    return len(re.findall(r"\w", text[max(at - 1, 0) : at + 1], re.ASCII)) == 1


ANCHORS: dict[str, Callable[[str, int], bool]] = {
    "^": lambda text, at: at == 0,
    "$": lambda text, at: at == len(text),
    r"\b": _is_edge,
    r"\B": lambda text, at: not _is_edge(text, at),
}
