"""`loopcheck run`."""

import asyncio
import shlex
import sys
import time
from pathlib import Path

import click

from loopcheck import agents, runner, scenario, terminal
from loopcheck.basics import LANGUAGES
from loopcheck.case import Case
from loopcheck.commands import options
from loopcheck.scenario import Scenario


@click.command()
@options.agents
@options.patterns
@options.scenarios
@click.option("--messages", is_flag=True, help="Show each conversation, message by message.")
def run(languages: tuple[str, ...], patterns: tuple[str, ...], place: Path, messages: bool) -> None:
    """Run scenarios on the three agents."""
    chosen, start = scenario.select(patterns, place), time.monotonic()
    libraries, cases = asyncio.run(_run(list(dict.fromkeys(languages or LANGUAGES)), chosen))
    if messages:
        _show_conversations(cases)

    def rerun(case: Case) -> str:
        alone = [] if case.findings[0].rule == "R7" else ["--agent", case.agent]
        own = [] if place == scenario.BUILT_IN else ["--scenarios", str(place)]
        return shlex.join([sys.argv[0], "run", *alone, *own, "-k", case.scenario.name])

    failed = [case for case in cases if case.findings]
    terminal.show_failures(failed, rerun)
    terminal.show_table(cases, libraries)
    terminal.say(
        f"{len(cases) - len(failed)} of {len(cases)} runs of {len(chosen)} scenarios passed,"
        f" in {time.monotonic() - start:.1f} s.",
        "bold red" if failed else "bold green",
    )
    sys.exit(1 if failed else 0)


async def _run(languages: list[str], chosen: list[Scenario]) -> tuple[dict[str, str], list[Case]]:
    libraries = await asyncio.gather(*map(agents.build, languages))
    async with runner.bench(
        {language: agents.launcher(language) for language in languages}
    ) as bench:
        with terminal.progress(len(chosen)) as advance:
            return dict(zip(languages, libraries, strict=True)), await bench.run_all(
                chosen, advance
            )


def _show_conversations(cases: list[Case]) -> None:
    for case in (case for case in cases if case.mode == case.scenario.modes[0]):
        terminal.say(f"\n{case.agent}: {case.scenario.name}", "bold")
        for result in case.results:
            terminal.show_messages(result.get("messages", []))
