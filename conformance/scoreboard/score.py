"""Runs the black-box scenarios on our agents and on the frameworks, plain and streamed.

With names as arguments, it runs only those. The wire logs go to build/scoreboard.
"""

import asyncio
import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import frameworks
from frameworks import FRAMEWORKS, HERE

from loopcheck.basics import LANGUAGES, MODEL, PROTOCOL_NAMES, SOURCES
from loopcheck.drivers import agents
from loopcheck.drivers.stranger import Stranger
from loopcheck.judge.case import OUTCOMES, Case
from loopcheck.reports import report, terminal
from loopcheck.reports.run import Run
from loopcheck.scenarios import scenario

OUT = SOURCES / "build" / "scoreboard"
COLUMNS = ["pass", *(outcome for outcome, _ in OUTCOMES if outcome != "unmet expectation")]
# Most of a run is spent waiting to retry, and smolagents waits for minutes.
AT_ONCE, LIMIT_S = 3 * (os.cpu_count() or 1), 280

Command = list[str | Path]


def score(name: str) -> list[str]:
    """`make conformance` shows that our three behave alike, so here each speaks one protocol."""
    if name in LANGUAGES:
        protocol = PROTOCOL_NAMES[LANGUAGES.index(name)]
        command = ["sh", HERE / "with_triloop.sh", agents.launcher(name)[1], protocol]
        return row(name, asyncio.run(agents.build(name)), MODEL, command, command)
    versions, command = frameworks.prepare(name)
    with warmed(command, FRAMEWORKS[name].modules) as quicker:
        return row(name, versions, FRAMEWORKS[name].model, command, quicker)


@contextmanager
def warmed(command: Command, modules: list[str]) -> Iterator[Command]:
    """A command that does the same, in a fork of a process that has imported the modules."""
    if not modules:
        yield command
        return
    *python, driver = command
    with TemporaryDirectory() as folder:
        warm, address = HERE / "warm.py", f"{folder}/socket"
        serve = [*python, warm, "serve", address, *modules]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, env=agents.environment("")) as server:
            try:
                if not server.stdout.readline():
                    sys.exit(f"{', '.join(modules)} cannot be imported.")
                yield [*python, "-S", warm, "run", address, driver]
            finally:
                server.terminate()


def row(name: str, versions: str, model: str, command: Command, quicker: Command) -> list[str]:
    """The report's rerun commands use `command`, which needs nothing else to be running."""
    terminal.say(f"Running {name}", "dim")
    cases = asyncio.run(judge(name, model, quicker))

    def rerun(case: Case) -> str:
        words = ["loopcheck", "run", "--command", spelled(command, case.mode), "--hosted-tool"]
        return shlex.join([*words, "--model", model, "-k", case.scenario.name])

    report.write(report.document(cases, Run({name: versions}, rerun)), OUT / name)
    counts = Counter(case.outcome for case in cases)
    figures = [len(cases), *(counts[outcome] for outcome in COLUMNS)]
    return [name, versions, cases[0].protocol, *map(str, figures)]


async def judge(name: str, model: str, command: Command) -> list[Case]:
    chosen = [each for each in scenario.select() if each.for_anyone]

    async def in_mode(mode: str) -> list[Case]:
        line = spelled(command, mode)
        agent = Stranger(line, limit_s=LIMIT_S, name=name, model=model, hosts_tool=True)
        return await agent.run_all(chosen, AT_ONCE)

    plain, streamed = await asyncio.gather(in_mode("plain"), in_mode("stream"))
    return [case for case in plain + streamed if not case.unobservable]


def spelled(command: Command, mode: str) -> str:
    return shlex.join([*map(str, command), *(["--stream"] if mode == "stream" else [])])


def main(names: list[str]) -> None:
    everyone = [*LANGUAGES, *FRAMEWORKS]
    if strays := set(names) - set(everyone):
        sys.exit(f"Unknown: {', '.join(strays)}. The names are: {', '.join(everyone)}.")
    head = ["Agent", "Versions", "Protocol", "Runs", *COLUMNS]
    rows = list(map(score, names or everyone))
    for cells in [head, ["---"] * len(head), *rows]:
        terminal.say(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
