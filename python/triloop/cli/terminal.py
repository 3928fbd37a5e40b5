"""What a person types: questions, with readline's editing and history, and approvals."""

from __future__ import annotations

import os
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from select import select
from threading import Lock
from typing import Any

from triloop.cli.console import tell
from triloop.support import cancel, json
from triloop.support.json import Object
from triloop.support.text import say

STDIN, STDOUT, STDERR = 0, 1, 2
PASTE_GAP_S = 0.02  # nobody types on this soon after Enter
ASKING = Lock()


def is_present() -> bool:
    return os.isatty(STDIN) and os.isatty(STDERR)


def read_question() -> str:
    """One line, or all the lines of a paste. Raises EOFError at Ctrl-D."""
    with _editing():
        lines = [input("> ")]
        while select([STDIN], [], [], PASTE_GAP_S)[0]:
            lines.append(input())
    return "\n".join(lines)


@contextmanager
def _editing() -> Iterator[None]:
    """Readline draws on standard output, so for now that is the terminal."""
    mode, stdout = termios.tcgetattr(STDIN), os.dup(STDOUT)
    os.dup2(STDERR, STDOUT)
    try:
        with suppress(ImportError):  # Python can be built without it
            import readline

            if "libedit" not in str(readline.__doc__):
                readline.parse_and_bind("set enable-bracketed-paste on")
            readline.parse_and_bind("tab: self-insert")
            # Between the lines of a paste too, the terminal must not cut one that is long.
            termios.tcsetattr(STDIN, termios.TCSANOW, _without_lines(mode))
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
        yield
    finally:
        with suppress(termios.error):  # it may have hung up
            termios.tcsetattr(STDIN, termios.TCSANOW, mode)
        os.dup2(stdout, STDOUT)
        os.close(stdout)


def _without_lines(mode: list[Any]) -> list[Any]:
    *flags, local, input_speed, output_speed, keys = mode
    return [*flags, local & ~termios.ICANON, input_speed, output_speed, keys]


def approve(name: str, arguments: Object) -> bool:
    """Ask the person at the terminal, one call at a time. With no terminal, the answer is no."""
    if not is_present():
        return False
    with ASKING:
        cancel.check()
        termios.tcflush(STDIN, termios.TCIFLUSH)  # what was typed before the prompt is no answer
        tell(say("show.approve", name=name, arguments=json.encode(arguments)))
        while not select([STDIN], [], [], 0.05)[0]:
            cancel.check()
        cancel.check()
        return os.read(STDIN, 4096).strip().lower() in (b"y", b"yes")
