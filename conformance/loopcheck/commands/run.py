"""`loopcheck run`."""

import asyncio
import os
import shlex
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from loopcheck import files
from loopcheck.basics import LANGUAGES, CannotRun
from loopcheck.commands import options
from loopcheck.drivers import agents, runner
from loopcheck.drivers.stranger import Stranger
from loopcheck.judge.case import Case
from loopcheck.judge.known import KnownFailures
from loopcheck.reports import outcome, terminal
from loopcheck.reports.run import Run
from loopcheck.scenarios import scenario
from loopcheck.scenarios.scenario import Scenario
from loopcheck.scenarios.script import WEATHER, Target

Outcome = tuple[dict[str, str], list[Case]]


@dataclass(frozen=True)
class Wishes:
    languages: tuple[str, ...]
    patterns: tuple[str, ...]
    place: Path
    command: str | None
    tool: str | None
    arguments: str | None
    timeout: float
    concurrency: int
    known_failures: Path | None
    update_known_failures: bool
    report: Path | None
    messages: bool

    def rerun(self, case: Case) -> str:
        alone = not self.command and all(finding.rule != "R7" for finding in case.findings)
        flags = {
            "--agent": alone and case.agent,
            "--command": self.command,
            "--tool": self.tool,
            "--arguments": self.arguments,
            "--scenarios": self.place != scenario.BUILT_IN and self.place,
            "-k": case.scenario.name,
        }
        program = sys.argv[0] if Path(sys.argv[0]).name == "loopcheck" else "loopcheck"
        return shlex.join(
            [program, "run", *(str(w) for pair in flags.items() if pair[1] for w in pair)]
        )


@click.command()
@options.agents
@options.patterns
@options.scenarios
@click.option(
    "--command", metavar="CMD", help="Anybody's agent. It gets the question as its last argument."
)
@click.option(
    "--tool", metavar="NAME", help=f"The one tool that the mock may call. [default: {WEATHER.name}]"
)
@click.option("--arguments", metavar="JSON", help="The arguments of every call of that tool.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30,
    show_default=True,
    help="Seconds for one run of CMD.",
)
@click.option(
    "--concurrency",
    type=click.IntRange(1),
    default=os.cpu_count() or 1,
    help="Runs of CMD at once.",
)
@click.option(
    "--known-failures",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Findings that do not fail the run.",
)
@click.option(
    "--update-known-failures", is_flag=True, help="Write this run's findings to that file."
)
@click.option(
    "--report",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for JSON, JUnit XML and a page.",
)
@click.option("--messages", is_flag=True, help="Show each conversation, message by message.")
def run(**given: Any) -> None:
    """Run scenarios on the three agents, or on any command."""
    wishes, start = Wishes(**given), time.monotonic()
    _check(wishes)
    chosen = scenario.select(wishes.patterns, wishes.place)
    known = None
    if path := wishes.known_failures:
        names = scenario.names(wishes.place)
        known = KnownFailures(path, names, not wishes.patterns, wishes.update_known_failures)
    libraries, cases = asyncio.run((_run_command if wishes.command else _run_ours)(wishes, chosen))
    seconds = time.monotonic() - start
    done = Run(libraries, wishes.rerun, seconds, (), "should" if wishes.command else "convention")
    passes = outcome.conclude(cases, done, known, wishes.report, wishes.messages)
    if all(case.unobservable for case in cases):
        raise CannotRun(f"Nothing could be observed. {cases[0].unobservable}")
    sys.exit(0 if passes else 1)


def _check(wishes: Wishes) -> None:
    if wishes.command is not None and (wishes.languages or not wishes.command.strip()):
        raise click.UsageError("--command needs a command, and goes without --agent.")
    if not wishes.command and (wishes.tool or wishes.arguments):
        raise click.UsageError("--tool and --arguments go with --command.")
    if wishes.update_known_failures and not wishes.known_failures:
        raise click.UsageError("--update-known-failures needs --known-failures FILE.")


async def _run_ours(wishes: Wishes, chosen: list[Scenario]) -> Outcome:
    languages = list(dict.fromkeys(wishes.languages or LANGUAGES))
    libraries = await asyncio.gather(*map(agents.build, languages))
    async with runner.bench({name: agents.launcher(name) for name in languages}) as bench:
        with terminal.progress(len(chosen)) as advance:
            return dict(zip(languages, libraries, strict=True)), await bench.run_all(
                chosen, advance
            )


async def _run_command(wishes: Wishes, chosen: list[Scenario]) -> Outcome:
    assert wishes.command
    if not (chosen := [each for each in chosen if each.for_anyone]):
        raise CannotRun(
            "None of these scenarios applies to a command. Those that do say `anyone: true`."
        )
    agent = Stranger(wishes.command, _target(wishes), wishes.timeout)
    with terminal.progress(len(chosen)) as advance:
        return {agent.name: agent.command}, await agent.run_all(chosen, wishes.concurrency, advance)


def _target(wishes: Wishes) -> Target:
    if wishes.arguments is None and wishes.tool in (None, WEATHER.name):
        return WEATHER
    if not isinstance(arguments := files.parse_json_or_none(wishes.arguments or "{}"), dict):
        raise click.UsageError(
            """--arguments must be a JSON object, such as '{"city": "Paris"}'."""
        )
    return Target(wishes.tool or WEATHER.name, arguments, fixed=True)
