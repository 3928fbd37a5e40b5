"""The questions of a chat: from a person at a terminal, or one from each line of the input."""

from __future__ import annotations

from collections.abc import Iterator

from triloop.cli import terminal
from triloop.cli.console import tell
from triloop.cli.signals import Signals
from triloop.stop import Stop
from triloop.support import inputs
from triloop.support.text import is_blank


def questions(signals: Signals) -> Iterator[str]:
    """Raises Stop if a signal ends the chat between two turns."""
    at_terminal, lines = terminal.is_present(), inputs.standard_lines()
    while True:
        signals.renew()
        try:
            with signals.interrupting():
                question = terminal.read_question() if at_terminal else _decoded(next(lines))
        except (EOFError, StopIteration):
            return
        except KeyboardInterrupt:
            if signals.ending or not at_terminal:
                raise Stop("cancelled") from None
            tell("\n")  # Ctrl-C drops what has been typed
        else:
            if not is_blank(question):
                yield question.rstrip("\r\n")


def _decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace")
