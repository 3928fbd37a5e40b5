"""Generated model behaviour, on the three warm agents. A failure shrinks to a scenario file."""

import asyncio
import json
import os
from contextlib import AsyncExitStack

import jsonschema
import pytest
from generated import TYPED, conversations
from hypothesis import HealthCheck, given, settings

from loopcheck.basics import SOURCES
from loopcheck.drivers import agents, runner
from loopcheck.scenarios.scenario import Scenario

LONG_RUN = int(os.getenv("FUZZ_CONVERSATIONS", "0"))
SHRUNK = SOURCES / "build" / "fuzz" / "failure.json"


@pytest.fixture(scope="module")
def play(built):
    with asyncio.Runner() as loop:
        stack, commands = AsyncExitStack(), {name: agents.launcher(name) for name in built}
        bench = loop.run(stack.enter_async_context(runner.bench(commands)))
        yield lambda data: loop.run(bench.run(Scenario("fuzz/failure", data)))
        loop.run(stack.aclose())


@settings(
    max_examples=LONG_RUN or 60,
    derandomize=not LONG_RUN,
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
@given(conversations())
def test_the_three_keep_the_invariants_and_agree(play, data):
    cases = play(data)
    found = [(case.agent, case.mode, finding) for case in cases for finding in case.findings]
    typed = [run.arguments for case in cases for run in case.transcript.runs if run.name == "typed"]
    invalid = [each for each in typed if not jsonschema.Draft202012Validator(TYPED).is_valid(each)]
    if found or invalid:
        SHRUNK.parent.mkdir(parents=True, exist_ok=True)
        SHRUNK.write_text(json.dumps(data, indent=2))
    assert (found[:1], invalid) == ([], []), f"Rerun: loopcheck run --scenarios {SHRUNK}"
