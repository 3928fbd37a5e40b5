"""One job of a batch: from its line to its result, whatever goes wrong."""

from __future__ import annotations

from typing import Any

from triloop import config
from triloop.agent import Agent
from triloop.conversation import Result
from triloop.seams import Emit
from triloop.stop import BadInput
from triloop.support import headers, inputs
from triloop.support.cancel import Cancel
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
    except BadInput as error:
        return {"id": job.get("id"), "mistake": error}
    return defaults | job | {"config": defaults["config"] | job.get("config", {})}


def start_agent(job: Object, **options: Any) -> Agent:
    context: Object = {key: job.get(key) for key in CONTEXT}
    return Agent(job["config"], **context, **options)


def result(job: Object, emit: Emit, cancel: Cancel) -> Result:
    try:
        if "mistake" in job:
            raise job["mistake"]
        return start_agent(job, emit=emit).ask(job["question"], cancel)
    except BadInput as error:
        return Result("error", error={"code": error.code, "message": error.message})
    except Exception as error:
        return Result("error", error={"code": "internal", "message": internal(error)})


def internal(error: Exception) -> str:
    """A fault of our own has not passed the agent's blanking."""
    key = Secrets(headers.secrets(["${LLM_API_KEY}"]))
    return key.in_diagnostic(say("error.internal", detail=repr(error)))
