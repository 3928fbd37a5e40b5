"""Cancelling. A thread cannot be killed, so every wait of a turn is one that a cancel ends."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any, TypeVar

from triloop.stop import Stop

T = TypeVar("T")

WAKE_UP = object()


class Cancel:
    """Give one to `Agent.ask`, or to many. Any thread may set it, and so may a signal handler."""

    def __init__(self) -> None:
        self.is_set = False
        self.waiting: set[SimpleQueue[Any]] = set()

    def set(self) -> None:
        self.is_set = True
        for inbox in self.waiting.copy():
            inbox.put(WAKE_UP)


NEVER = Cancel()
CURRENT = ContextVar("cancel", default=NEVER)


@contextmanager
def scope(cancel: Cancel | None) -> Iterator[None]:
    """The waits in this block, and in the workers that it starts, end when `cancel` is set."""
    token = CURRENT.set(cancel or CURRENT.get())
    try:
        yield
    finally:
        CURRENT.reset(token)


def check() -> None:
    if CURRENT.get().is_set:
        raise Stop("cancelled")


def receive(inbox: SimpleQueue[T], timeout_s: float | None) -> T:
    """The next item. Raises Empty at the timeout, and Stop once the turn is cancelled."""
    waiting = CURRENT.get().waiting
    waiting.add(inbox)
    try:
        check()
        if (item := inbox.get(timeout=timeout_s)) is WAKE_UP:
            raise Stop("cancelled")
        return item
    finally:
        waiting.discard(inbox)


def sleep(seconds: float) -> None:
    with suppress(Empty):
        receive(SimpleQueue(), seconds)


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    while not lock.acquire(timeout=0.05):
        check()
    try:
        yield
    finally:
        lock.release()


def result(work: Future[T], timeout_s: float | None = None) -> T:
    """What the work gives. A timeout or a cancel raises as in `receive`, and abandons it."""
    done: SimpleQueue[Future[T]] = SimpleQueue()
    work.add_done_callback(done.put)
    return receive(done, timeout_s).result()
