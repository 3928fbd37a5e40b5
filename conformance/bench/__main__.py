"""`make bench`. It needs Linux, which keeps each process's peak memory."""

import asyncio
import json
import resource
from importlib import import_module

import click

from bench import charts, clients, server
from bench.measures import ELIXIRS_CROWD, Measures
from loopcheck import files
from loopcheck.basics import FIXTURES, LANGUAGES, SOURCES, CannotRun
from loopcheck.drivers import agents
from loopcheck.mock.server import serving
from loopcheck.reports import terminal

PARTS = ["steps", "start", "crowd", "stream", "history", "recall", "view", "mock", "long_batch"]
OUT = SOURCES / "build" / "bench"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--frameworks", is_flag=True, help="Measure the scoreboard's frameworks too.")
@click.option("--rounds", type=click.IntRange(1), default=5)
def main(parts: tuple[str, ...], frameworks: bool, rounds: int) -> None:
    _allow_open_files(ELIXIRS_CROWD if not parts or "crowd" in parts else 8)
    samples = asyncio.run(_measure(list(parts or PARTS), frameworks, rounds))
    files.write_text(OUT / "samples.json", json.dumps(samples, indent=1))
    terminal.say(charts.table(samples))
    if not parts or {"steps", "crowd"} <= set(parts):
        charts.draw(samples, OUT / "charts.png")
    terminal.say(f"\nWritten to {OUT.relative_to(SOURCES)}.")


def _allow_open_files(jobs: int) -> None:
    """With too few, an agent would run fewer jobs at once than it is measured on."""
    limits = json.loads((FIXTURES / "limits.json").read_bytes())
    needed = jobs * limits["files_per_job"] + limits["files_reserved"]
    allowed = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 65536)
    if allowed < needed:
        raise CannotRun(f"This needs {needed:,} open files, and `ulimit -Hn` allows {allowed:,}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, allowed))


async def _measure(parts: list[str], with_frameworks: bool, rounds: int) -> charts.Samples:
    for language in LANGUAGES:
        terminal.say(f"{language}: {await agents.build(language)}")
    frameworks = import_module("frameworks")
    others: dict[str, clients.Command] = {
        name: [*frameworks.prepare(name)[1], "--chat-completions"]
        for name in frameworks.BENCHED
        if with_frameworks
    }
    ours: dict[str, clients.Command] = {name: agents.launcher(name) for name in LANGUAGES}
    commands = ours | clients.BASELINES
    async with serving() as model:
        model.default = server.handle
        measures = Measures(commands, others, agents.environment(f"{model.url}/v1"), rounds)
        for part in parts:
            terminal.say(f"Measuring: {part}", "dim")
            await getattr(measures, part)()
    return measures.samples


main()
