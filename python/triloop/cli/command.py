"""The command line: one question, a chat, or a batch."""

from __future__ import annotations

import gc
import platform
import signal
import sys
from collections.abc import Iterator
from typing import NoReturn

import triloop
from triloop import config
from triloop.cli import batch
from triloop.cli.console import Console, approve, complain, write
from triloop.cli.options import Options, parse
from triloop.stop import BadInput
from triloop.support import fixtures, http, inputs
from triloop.support.json import Object
from triloop.support.text import is_blank, say


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()  # the collector need never look through what has been imported
    sys.setswitchinterval(0.05)  # or a large batch's threads spend their time on waking each other
    try:
        sys.exit(0 if _run(parse(sys.argv[1:])) else 1)
    except BadInput as error:
        complain(str(error))
        sys.exit(2)
    except Exception as error:
        complain(say("error.internal", detail=repr(error)))
        sys.exit(1)


def _run(options: Options) -> bool:
    """True if every question was answered."""
    if options.help or options.version:
        write(sys.stdout, _usage() if options.help else _version())
        return True
    job = {"config": _settings(options)} | {key: vars(options)[key] for key in batch.CONTEXT}
    console = Console(options.verbose)
    if options.batch:
        emit = console if options.verbose else lambda event: None
        return batch.run(sys.stdin.buffer, job, options.concurrency, emit)
    agent, answered = batch.start_agent(job, emit=console, approve=approve), True
    for question in _chat() if options.question is None else [options.question]:
        result = agent.ask(question)
        console.show(result, options.json)
        answered &= result.stop == "answer"
    return answered


def _settings(options: Options) -> Object:
    """Flags, over the environment, over the config file."""
    path = options.config
    saved = {} if path is None else config.checked(inputs.read_object(path), f"{path}: config")
    return saved | config.environment() | ({"stream": True} if options.stream else {})


def _chat() -> Iterator[str]:
    while True:
        if sys.stdin.isatty():
            write(sys.stderr, "> ")
        if not (line := sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace")):
            return
        if not is_blank(line):
            yield line.rstrip("\r\n")


def _usage() -> str:
    return (fixtures.FOLDER / "usage.txt").read_text("utf-8")


def _version() -> str:
    return f"triloop {triloop.__version__}: Python {platform.python_version()}, {http.CLIENT}\n"
