"""Between asyncio and the agent's threads. asyncio is slow to load, so it is loaded when used."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from triloop.support import cancel, workers

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

T = TypeVar("T")

CALLERS_LOOP: ContextVar[AbstractEventLoop | None] = ContextVar("loop", default=None)


async def in_thread(work: Callable[[cancel.Cancel], T]) -> T:
    """If the task is cancelled, so is the work, which is given the time to store its turn."""
    import asyncio

    loop, stop = asyncio.get_running_loop(), cancel.Cancel()

    def in_touch() -> T:
        CALLERS_LOOP.set(loop)
        return work(stop)

    working = asyncio.wrap_future(workers.start(in_touch))
    try:
        return await asyncio.shield(working)
    except asyncio.CancelledError:
        stop.set()
        await asyncio.wait([working])
        raise


def settled(value: object, timeout_s: float | None = None) -> object:
    """The value, awaited if need be. A timeout raises Empty, and a cancel Stop.

    That happens on the loop that asked, if one did, since its connections work on no other.
    """
    if not inspect.isawaitable(value):
        return value
    import asyncio

    async def wait() -> object:
        return await value

    waiting = asyncio.run_coroutine_threadsafe(wait(), CALLERS_LOOP.get() or _own_loop())
    try:
        return cancel.result(waiting, timeout_s)
    finally:
        waiting.cancel()


@cache
def _own_loop() -> AbstractEventLoop:
    """For a program that has async tools but runs no loop."""
    import asyncio

    loop = asyncio.new_event_loop()
    workers.start(loop.run_forever)
    return loop


workers.after_fork(_own_loop.cache_clear)
