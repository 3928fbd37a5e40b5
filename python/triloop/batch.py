"""Jobs in, results out, a line each, with many conversations at once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from threading import Event, Semaphore

from triloop import config, inputs, workers
from triloop.agent import Agent
from triloop.console import write_json
from triloop.conversation import Result
from triloop.fixtures import load
from triloop.json import Object
from triloop.schema import problems
from triloop.seams import Emit
from triloop.stop import BadInput
from triloop.text import say

SCHEMA = load("schemas/job.schema")
BLANKS = b" \t\r\n\xef\xbb\xbf"


def run(lines: Iterable[bytes], settings: Object, concurrency: int, emit: Emit) -> bool:
    """Write each result as soon as it is ready. True if every job was answered."""
    slots, unanswered = Semaphore(concurrency), Event()

    def work(line: bytes, number: int) -> None:
        try:
            result = _result(line, f"line {number}", settings, emit)
            if result["stop"] != "answer":
                unanswered.set()
            write_json(result)
        finally:
            slots.release()

    for number, line in enumerate(lines, start=1):
        if line.strip(BLANKS):
            slots.acquire()
            workers.start(partial(work, line, number))
    for _ in range(concurrency):
        slots.acquire()
    return not unanswered.is_set()


def _result(line: bytes, source: str, settings: Object, emit: Emit) -> Object:
    job = Object()
    try:
        job = inputs.parse_object(line, source)
        config.check(problems(SCHEMA, job, "job"))
        result = Agent(settings | job.get("config", {}), emit=emit).ask(job["question"])
    except BadInput as error:
        result = Result("error", error={"code": "bad_input", "message": str(error)})
    except Exception as error:
        message = say("error.internal", detail=repr(error))
        result = Result("error", error={"code": "internal", "message": message})
    return {"id": job.get("id"), **asdict(result)}
