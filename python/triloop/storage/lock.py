"""One writer at a time, in any of the three languages: FILE.lock holds its process id."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from triloop.stop import BadInput
from triloop.support.fixtures import LIMITS
from triloop.support.text import say


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Raises BadInput if the file stays in use, or the lock cannot be made."""
    lock, deadline = Path(f"{path}.lock"), time.monotonic() + LIMITS["lock_wait_s"]
    while not _create(lock):
        if _is_stale(lock):
            # Two may find it stale at once. Only one may remove it, so the lock has a lock.
            with locked(str(lock)):
                if _is_stale(lock):
                    lock.unlink()
        elif time.monotonic() > deadline:
            raise BadInput(say("file.busy", path=path))
        else:
            time.sleep(0.02)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


def _create(lock: Path) -> bool:
    try:
        with lock.open("x") as file:
            file.write(f"{os.getpid()}\n")
    except FileExistsError:
        return False
    except OSError:
        raise BadInput(say("file.unwritable", path=lock)) from None
    return True


def _is_stale(lock: Path) -> bool:
    """Its holder is gone, or died long ago between making it and writing to it."""
    try:
        if not re.fullmatch(b"[1-9][0-9]{0,8}", holder := lock.read_bytes().strip()):
            return time.time() - lock.stat().st_mtime > LIMITS["empty_lock_s"]
        os.kill(int(holder), 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
