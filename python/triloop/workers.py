"""Daemon threads. The standard pool waits for its threads at exit, even for a hung tool."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def start(work: Callable[[], R]) -> Future[R]:
    future: Future[R] = Future()

    def settle() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=settle, daemon=True).start()
    return future


def each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Work on all items at once, and give the results in order."""
    first, *rest = items
    others = [start(partial(work, item)) for item in rest]
    return [work(first), *(future.result() for future in others)]
