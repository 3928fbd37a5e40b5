"""Matches a pattern without backtracking, which is what lets a regular expression hang.

Each piece takes all the places in the text where it may start, and gives those where it may end.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from triloop.support.schema.scope import Steps

Places = set[int]


class Piece(Protocol):
    def ends(self, search: Search, starts: Places) -> Places: ...


@dataclass
class Search:
    text: str
    steps: Steps

    def finds(self, pattern: Piece) -> bool:
        return bool(self.after(pattern, set(range(len(self.text) + 1))))

    def after(self, piece: Piece, starts: Places) -> Places:
        self.steps.spend(len(starts))
        return starts and piece.ends(self, starts)


@dataclass
class Char:
    allows: Callable[[str], bool]

    def ends(self, search: Search, starts: Places) -> Places:
        text = search.text
        return {at + 1 for at in starts if at < len(text) and self.allows(text[at])}


@dataclass
class Anchor:
    holds: Callable[[str, int], bool]

    def ends(self, search: Search, starts: Places) -> Places:
        return {at for at in starts if self.holds(search.text, at)}


@dataclass
class Ahead:
    piece: Piece
    wanted: bool

    def ends(self, search: Search, starts: Places) -> Places:
        return {at for at in starts if bool(search.after(self.piece, {at})) == self.wanted}


@dataclass
class Either:
    branches: list[list[Piece]]

    def ends(self, search: Search, starts: Places) -> Places:
        reached: Places = set()
        for branch in self.branches:
            places = starts
            for piece in branch:
                if not (places := search.after(piece, places)):
                    break
            reached |= places
        return reached


@dataclass
class Repeat:
    piece: Piece
    least: int
    most: int | None

    def ends(self, search: Search, starts: Places) -> Places:
        reached: Places = set()
        fresh, count = starts, 0
        while fresh:
            if count >= self.least:
                reached |= fresh
            if count == self.most:
                break
            fresh, count = search.after(self.piece, fresh) - reached, count + 1
        return reached
