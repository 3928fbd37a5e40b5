"""One job of a batch: from its line to its result, whatever goes wrong."""

from __future__ import annotations

from pathlib import Path
from traceback import walk_tb
from typing import Any

from triloop import config
from triloop.agent import Agent
from triloop.cli.console import complain
from triloop.conversation import Result
from triloop.seams import Emit
from triloop.stop import BadInput, Stop
from triloop.support import headers, inputs
from triloop.support.cancel import Cancel, scope
from triloop.support.fixtures import LIMITS, load
from triloop.support.json import Object
from triloop.support.schema import problems
from triloop.support.secrets import Secrets
from triloop.support.text import say

SCHEMA = load("schemas/job.schema")
CONTEXT = ("conversation", "trace", "user", "role")


def read(line: bytes, source: str, defaults: Object) -> Object:
    """A job with its defaults, or with its `mistake`."""
    job = Object()
    try:
        if len(line) > LIMITS["job_bytes"]:
            raise BadInput(say("input.long_line", source=source, limit=LIMITS["job_bytes"]))
        job = inputs.parse_object(line, source)
        config.check(problems(SCHEMA, job, f"{source}: job"))
        if ("question" in job) == ("decisions" in job):
            raise BadInput(say("input.job", source=source))
    except BadInput as error:
        return {"id": job.get("id"), "mistake": error}
    return defaults | job | {"config": defaults["config"] | job.get("config", {})}


def start_agent(job: Object, **options: Any) -> Agent:
    if job["config"].get("on_approval") == "pause" and not job.get("conversation"):
        raise BadInput(say("pause.no_file"))
    context: Object = {key: job.get(key) for key in CONTEXT}
    return Agent(job["config"], warn=complain, **context, **options)


def take_turn(agent: Agent, job: Object, cancel: Cancel) -> Result:
    if "decisions" in job:
        return agent.resume(job["decisions"], cancel)
    return agent.ask(job["question"], cancel)


def result(job: Object, emit: Emit | None, cancel: Cancel) -> Result:
    try:
        if "mistake" in job:
            raise job["mistake"]
        with scope(cancel):
            return take_turn(start_agent(job, emit=emit), job, cancel)
    except Stop as stop:  # cancelled while an MCP server was starting
        return Result(stop.reason)
    except BadInput as error:
        return Result("error", error={"code": error.code, "message": error.message})
    except Exception as error:
        return Result("error", error={"code": "internal", "message": internal(error)})


def internal(error: Exception) -> str:
    """A fault of our own, and where it arose. It has not passed the agent's blanking."""
    frames = [
        (Path(frame.f_code.co_filename), line) for frame, line in walk_tb(error.__traceback__)
    ]
    places = [f"{file.name}:{line}" for file, line in reversed(frames) if "triloop" in file.parts]
    key = Secrets(headers.secrets(["${LLM_API_KEY}"]))
    detail = f"{error!r}, at {' < '.join(places[:4])}"
    return key.in_diagnostic(say("error.internal", detail=detail))
