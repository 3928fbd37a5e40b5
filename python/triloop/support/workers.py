"""A pool of daemon threads. The standard one would wait at exit, even for a hung tool."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

IDLE: list[SimpleQueue[Any]] = []  # the inbox of each thread that has nothing to do


def after_fork(reset: Callable[[], object]) -> None:
    """The child of a fork has none of its parent's threads, and must not use what they held."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=reset)


after_fork(IDLE.clear)


def lock() -> Lock:
    """For a module's own state. A fork never happens while it is held."""
    made = Lock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=made.acquire, after_in_parent=made.release, after_in_child=made.release
        )
    return made


def start(work: Callable[[], R]) -> Future[R]:
    """Work sees the caller's context variables. If no thread is idle, there is a new one."""
    try:
        inbox = IDLE.pop()
    except IndexError:
        inbox = SimpleQueue()
        Thread(target=_serve, args=[inbox], daemon=True).start()
    future: Future[R] = Future()
    inbox.put((partial(copy_context().run, work), future))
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
    others = [start(partial(work, item)) for item in items[1:]]
    return [*map(work, items[:1]), *(future.result() for future in others)]
