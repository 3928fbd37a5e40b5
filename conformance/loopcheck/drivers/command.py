"""One run of a user's command, under a time limit."""

import asyncio
import os
from collections.abc import Mapping
from tempfile import TemporaryFile
from typing import IO

from loopcheck.drivers import group
from loopcheck.judge.anyone.command import Ending

OUTPUT_BYTES = 2**21


async def execute(
    command: str,
    asked: str | list[str],
    env: Mapping[str, str],
    limit_s: float,
    is_over: asyncio.Event | None = None,
) -> Ending:
    """One question is the last argument, and a list of them is typed on standard input.

    A question is never part of the shell's text. The command is ended, with its children, at the
    time limit or as soon as `is_over` is set.
    """
    arguments, typed = ([asked], []) if isinstance(asked, str) else ([], asked)
    with TemporaryFile() as keyboard, TemporaryFile() as out, TemporaryFile() as err:
        keyboard.write("".join(f"{line}\n" for line in typed).encode(errors="replace"))
        keyboard.seek(0)
        words = ["sh", "-c", f'{command.strip()} "$@"' if arguments else command, "sh", *arguments]
        async with group.running(words, stdin=keyboard, stdout=out, stderr=err, env=env) as child:
            ends = (child, is_over or asyncio.Event())
            waits = [asyncio.create_task(each.wait()) for each in ends]
            try:
                await asyncio.wait(waits, timeout=limit_s, return_when=asyncio.FIRST_COMPLETED)
                status = child.returncode
            finally:
                waits[1].cancel()
        return Ending(status, _tail(out), _tail(err))


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - OUTPUT_BYTES))
    return file.read().decode(errors="replace")
