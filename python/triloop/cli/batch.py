"""Jobs in, results out, a line each, with many conversations at once."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event, Semaphore
from typing import Any

from triloop import config
from triloop.agent import Agent
from triloop.cli.console import write_json
from triloop.conversation import Result
from triloop.seams import Emit
from triloop.stop import BadInput
from triloop.storage.journal import BLANKS
from triloop.support import inputs, workers
from triloop.support.fixtures import load
from triloop.support.json import Object
from triloop.support.schema import problems
from triloop.support.text import say

SCHEMA = load("schemas/job.schema")
CONTEXT = ("conversation", "trace", "user", "role")


def run(lines: Iterable[bytes], defaults: Object, concurrency: int, emit: Emit) -> bool:
    """`defaults` is a job without its question. True if every job was answered."""
    slots, unanswered = Semaphore(concurrency), Event()
    latest: dict[Path, Future[None]] = {}

    def work(job: Object, before: Future[None] | None) -> None:
        try:
            if before:
                before.exception()  # waits, so that the jobs of one conversation run in order
            result = _result(job, emit)
            if result.stop != "answer":
                unanswered.set()
            write_json({"id": job.get("id"), **vars(result)})
        finally:
            slots.release()

    for number, line in enumerate(lines, start=1):
        if not line.strip(BLANKS):
            continue
        slots.acquire()
        job = _read(line, f"line {number}", defaults)
        if job.get("conversation"):
            file = Path(job["conversation"]).absolute()
            latest = {other: each for other, each in latest.items() if not each.done()}
            latest[file] = workers.start(partial(work, job, latest.get(file)))
        else:
            workers.start(partial(work, job, None))
    for _ in range(concurrency):
        slots.acquire()
    return not unanswered.is_set()


def _read(line: bytes, source: str, defaults: Object) -> Object:
    """A job with its defaults, or with its `mistake`."""
    job = Object()
    try:
        job = inputs.parse_object(line, source)
        config.check(problems(SCHEMA, job, f"{source}: job"))
    except BadInput as error:
        return {"id": job.get("id"), "mistake": error}
    return defaults | job | {"config": defaults["config"] | job.get("config", {})}


def start_agent(job: Object, **options: Any) -> Agent:
    context: Object = {key: job.get(key) for key in CONTEXT}
    return Agent(job["config"], **context, **options)


def _result(job: Object, emit: Emit) -> Result:
    try:
        if "mistake" in job:
            raise job["mistake"]
        return start_agent(job, emit=emit).ask(job["question"])
    except BadInput as error:
        return Result("error", error={"code": error.code, "message": error.message})
    except Exception as error:
        message = say("error.internal", detail=repr(error))
        return Result("error", error={"code": "internal", "message": message})
