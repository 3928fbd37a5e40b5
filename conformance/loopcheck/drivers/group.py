"""A process in a group of its own, so that its children can be ended with it."""

import asyncio
import os
import signal
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from loopcheck.basics import CannotRun


@asynccontextmanager
async def running(command: Sequence[str | Path], **options: Any) -> AsyncIterator[Process]:
    starting = asyncio.create_task(_start(command, options))
    try:
        # If it is cancelled while starting, asyncio kills the process but not its children.
        yield await asyncio.shield(starting)
    finally:
        child = await starting
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        await child.wait()


async def _start(command: Sequence[str | Path], options: dict[str, Any]) -> Process:
    try:
        return await asyncio.create_subprocess_exec(*command, start_new_session=True, **options)
    except OSError as error:
        raise CannotRun(f"{command[0]} cannot be started: {error.strerror}.") from None
