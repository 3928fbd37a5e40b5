"""Runs the black-box scenarios on our agents and on the frameworks, plain and streamed.

With names as arguments, it runs only those. The wire logs go to build/scoreboard.
"""

import asyncio
import os
import shlex
import sys
from collections import Counter

import frameworks

from loopcheck.basics import LANGUAGES, SOURCES
from loopcheck.drivers import agents
from loopcheck.drivers.stranger import Stranger
from loopcheck.judge.case import OUTCOMES, Case
from loopcheck.reports import report, terminal
from loopcheck.reports.run import Run
from loopcheck.scenarios import scenario

OUT = SOURCES / "build" / "scoreboard"
COLUMNS = ["pass", *(outcome for outcome, _ in OUTCOMES)]


async def score(name: str) -> tuple[str, list[Case]]:
    if name in LANGUAGES:
        versions, command = await agents.build(name), agents.launcher(name)
    else:
        versions, command = frameworks.prepare(name)
    chosen, cases = [each for each in scenario.select() if each.for_anyone], list[Case]()
    for flags in ([], ["--stream"]):
        terminal.say(" ".join(["Running", name, *flags]), "dim")
        agent = Stranger(shlex.join(map(str, [*command, *flags])), limit_s=120, name=name)
        cases += await agent.run_all(chosen, os.cpu_count() or 1)
    seen = [case for case in cases if not case.unobservable]
    words = ["loopcheck", "run", "--command", shlex.join(map(str, command))]
    run = Run({name: versions}, lambda case: shlex.join([*words, "-k", case.scenario.name]))
    report.write(report.document(seen, run), OUT / name)
    return versions, seen


def main(names: list[str]) -> None:
    everyone = [*LANGUAGES, *frameworks.PACKAGES]
    if strays := set(names) - set(everyone):
        sys.exit(f"Unknown: {', '.join(strays)}. The names are: {', '.join(everyone)}.")
    rows = [["Agent", "Versions", "Runs", *COLUMNS], ["---"] * (3 + len(COLUMNS))]
    for name in names or everyone:
        versions, cases = asyncio.run(score(name))
        counts = Counter(case.outcome for case in cases)
        rows.append([name, versions, str(len(cases)), *(str(counts[each]) for each in COLUMNS)])
    for row in rows:
        terminal.say(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
