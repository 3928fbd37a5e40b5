"""A pool of daemon threads. The standard one would wait at exit, even for a hung tool."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

IDLE: list[SimpleQueue[Any]] = []  # the inbox of each thread that has nothing to do


def start(work: Callable[[], R]) -> Future[R]:
    """Work never waits for a thread: if none is idle, there is a new one."""
    try:
        inbox = IDLE.pop()
    except IndexError:
        inbox = SimpleQueue()
        Thread(target=_serve, args=[inbox], daemon=True).start()
    future: Future[R] = Future()
    inbox.put((work, future))
    return future


def _serve(inbox: SimpleQueue[Any]) -> None:
    while True:
        _settle(*inbox.get())
        IDLE.append(inbox)


def _settle(work: Callable[[], R], future: Future[R]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:
        future.set_exception(error)


def each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Work on all items at once, and give the results in order."""
    first, *rest = items
    others = [start(partial(work, item)) for item in rest]
    return [work(first), *(future.result() for future in others)]
