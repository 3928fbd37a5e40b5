"""The command line: one question, a chat, or a batch."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterable
from typing import NoReturn

import triloop
from triloop import config
from triloop.cli import batch, chat, jobs, terminal
from triloop.cli.console import Console, OutputGone, complain, write
from triloop.cli.options import Options, parse
from triloop.cli.signals import Signals
from triloop.stop import BadInput, Stop
from triloop.support import cancel, fixtures, http, inputs
from triloop.support.json import Object
from triloop.support.text import say


def main() -> NoReturn:
    gc.freeze()  # the collector need never look through what has been imported
    sys.setswitchinterval(0.05)  # or a large batch's threads spend their time on waking each other
    try:
        sys.exit(0 if _run(parse(sys.argv[1:])) else 1)
    except BadInput as error:
        complain(str(error))
        sys.exit(2)
    except Stop:
        sys.exit(1)
    except OutputGone:
        complain(say("error.output"))
        sys.exit(1)
    except Exception as error:
        complain(jobs.internal(error))
        sys.exit(1)
    finally:
        triloop.close_mcp_servers()


def _run(options: Options) -> bool:
    """True if every question was answered."""
    if options.help or options.version:
        write(_usage() if options.help else _version())
        return True
    job = {"config": _settings(options)} | {key: vars(options)[key] for key in jobs.CONTEXT}
    console = Console(options.verbose)
    is_chat = options.question is None and not (options.batch or options.decisions)
    signals = Signals(is_chat)
    if options.batch:
        slots = batch.slots(options.concurrency)
        emit = console if options.verbose else None
        return batch.Batch(slots, emit, signals.cancel).run(inputs.standard_lines(), job)
    with cancel.scope(signals.cancel):
        agent, answered = jobs.start_agent(job, emit=console, approve=terminal.approve), True
    for task in _tasks(options, signals):
        result = jobs.take_turn(agent, task, signals.cancel)
        console.show(result, options.json)
        answered &= result.stop == "answer"
    return answered


def _tasks(options: Options, signals: Signals) -> Iterable[Object]:
    if options.decisions:
        return [{"decisions": options.decisions}]
    questions = chat.questions(signals) if options.question is None else [options.question]
    return ({"question": question} for question in questions)


def _settings(options: Options) -> Object:
    """Flags, over the environment, over the config file."""
    path = options.config
    saved = {} if path is None else config.checked(inputs.read_object(path), f"{path}: config")
    return saved | config.environment() | ({"stream": True} if options.stream else {})


def _usage() -> str:
    return (fixtures.FOLDER / "usage.txt").read_text("utf-8")


def _version() -> str:
    return f"triloop {triloop.__version__}: Python {sys.version.split()[0]}, {http.CLIENT}\n"
