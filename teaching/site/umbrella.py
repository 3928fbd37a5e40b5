"""The conversation that the site shows, taken from a real run of the Python agent."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache

from loopcheck.basics import CannotRun, Object
from loopcheck.drivers import agents
from loopcheck.scenarios import scenario
from loopcheck.testing import mock_server

SCENARIO = "core/umbrella"


@dataclass(frozen=True)
class Run:
    messages: list[Object]
    requests: list[Object]


def question() -> str:
    return str(scenario.select([SCENARIO])[0].data["question"])


@cache
def run(protocol: str = "chat") -> Run:
    with mock_server() as mock:
        mock.play(SCENARIO)
        done = subprocess.run(
            [*agents.launcher("python"), "--json", question()],
            env=agents.environment(mock.base_url) | {"LLM_PROTOCOL": protocol},
            capture_output=True,
        )
        if done.returncode or mock.findings:
            reason = done.stderr.decode() or mock.findings
            raise CannotRun(f"The Python agent fails {SCENARIO} over {protocol}: {reason}")
        return Run(json.loads(done.stdout)["messages"], mock.requests)
