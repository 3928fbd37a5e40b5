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


@cache
def run(protocol: str = "chat") -> Run:
    config = {"protocol": protocol, "tools": ["get_current_weather"]}
    job = {"question": scenario.select([SCENARIO])[0].data["question"], "config": config}
    with mock_server() as mock:
        mock.play(SCENARIO)
        done = subprocess.run(
            [*agents.launcher("python"), "--batch"],
            input=json.dumps(job).encode(),
            env=agents.environment(mock.base_url),
            capture_output=True,
        )
        result = json.loads(done.stdout or "{}")
        if result.get("stop") != "answer" or mock.findings:
            reason = mock.findings or result.get("error") or done.stderr.decode()
            raise CannotRun(f"The Python agent fails {SCENARIO} over {protocol}: {reason}")
        return Run(result["messages"], mock.requests)
