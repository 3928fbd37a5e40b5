"""SIGINT and SIGTERM cancel what runs. Only the command line listens: the library never does."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from triloop.support.cancel import Cancel
from triloop.support.fixtures import LIMITS


class Signals:
    """A signal ends the program, except that a chat outlives SIGINT."""

    def __init__(self, chat: bool) -> None:
        self.chat, self.cancel = chat, Cancel()
        self.ending = self.raising = False
        signal.signal(signal.SIGINT, self.hear)
        signal.signal(signal.SIGTERM, self.hear)
        signal.signal(signal.SIGALRM, lambda number, frame: os._exit(1))

    def hear(self, number: int, frame: FrameType | None) -> None:
        if not self.ending and (number == signal.SIGTERM or not self.chat):
            self.ending = True
            signal.alarm(LIMITS["exit_s"])  # in case nobody reads the output
        self.cancel.set()
        if self.raising:
            self.raising = False
            raise KeyboardInterrupt

    def renew(self) -> None:
        """Forget a SIGINT that has ended a turn of the chat."""
        self.cancel = Cancel()
        if self.ending:
            self.cancel.set()

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """A signal raises KeyboardInterrupt in this block, since nothing else ends a read."""
        try:
            self.raising = True
            if self.cancel.is_set:
                raise KeyboardInterrupt
            yield
        finally:
            self.raising = False
