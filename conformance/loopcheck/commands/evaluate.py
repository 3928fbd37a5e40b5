"""`loopcheck eval`."""

import asyncio
import json
import sys
from collections import Counter
from pathlib import Path

import click
from rich.table import Table

from loopcheck import files
from loopcheck.basics import LANGUAGES, CannotRun, Object
from loopcheck.commands import options
from loopcheck.drivers.agents import AgentFailed
from loopcheck.evals import evaluation
from loopcheck.evals.evaluation import Score
from loopcheck.reports import terminal

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("eval")
@click.argument("file", type=FILE)
@click.option(
    "--agent", "language", type=click.Choice(LANGUAGES), default="python", show_default=True
)
@options.config
@click.option("--repeats", type=click.IntRange(1), help="Attempts at each question.")
@click.option("--concurrency", type=click.IntRange(1, 256), default=2, show_default=True)
@click.option("--save", type=FILE, help="Write the figures here, as a baseline.")
@click.option("--baseline", type=FILE, help="Fail where a pass rate is lower than in this file.")
@click.option(
    "--tolerance", type=click.FloatRange(0, 1), default=0, help="A fall that still passes."
)
def evaluate(
    file: Path,
    language: str,
    config: Path | None,
    repeats: int | None,
    concurrency: int,
    save: Path | None,
    baseline: Path | None,
    tolerance: float,
) -> None:
    """Run a question set against the model at LLM_BASE_URL.

    With neither --baseline nor --save, every question must pass.
    """
    questions = files.read_data(file, "questions")
    names = Counter(question["name"] for question in questions["questions"])
    if twice := [name for name, count in names.items() if count > 1]:
        raise CannotRun(f"{file}: two questions are named {twice[0]!r}.")
    before = files.read_data(baseline, "baseline")["questions"] if baseline else {}
    if baseline and not names.keys() & before.keys():
        raise CannotRun(f"{baseline} has none of these questions.")
    settings = options.real_settings(config, questions.get("config", {}))
    try:
        scores = asyncio.run(
            evaluation.evaluate(questions, settings, language, repeats, concurrency)
        )
    except AgentFailed as failure:
        raise CannotRun(str(failure)) from None

    _show(scores, before)
    unknown = {"pass_rate": 0 if baseline or save else 1}
    wanted = {name: before.get(name, unknown)["pass_rate"] - tolerance - 1e-9 for name in names}
    worse = [score.name for score in scores if score.figures()["pass_rate"] < wanted[score.name]]
    if save:
        figures = {score.name: score.figures() for score in scores}
        saved = {
            "format": "loopcheck-baseline",
            "version": 1,
            "model": settings["model"],
            "questions": figures,
        }
        files.write_text(save, json.dumps(saved, ensure_ascii=False, indent=2) + "\n")
    if worse:
        terminal.say(
            f"{'Worse than the baseline' if baseline else 'Failed'}: {', '.join(worse)}", "bold red"
        )
        sys.exit(1)


def _show(scores: list[Score], before: Object) -> None:
    table = Table(
        "question", "passed", "steps", "tokens", *(["baseline"] if before else []), box=None
    )
    for score in scores:
        now, old = score.figures(), before.get(score.name)
        was = (
            "{pass_rate:.0%}, {steps:.1f} steps, {tokens:.0f} tokens".format(**old)
            if old
            else "new"
        )
        cells = [
            f"{score.passed}/{len(score.attempts)}",
            f"{now['steps']:.1f}",
            f"{now['tokens']:.0f}",
        ]
        table.add_row(terminal.plain(score.name), *cells, *([was] if before else []))
    terminal.console.print(table)
    for score in scores:
        for shortfall, count in Counter(
            each for run in score.attempts for each in run.shortfalls
        ).items():
            terminal.say(f"{score.name} ({count}×): {shortfall}", "yellow")
    passed, runs = (
        sum(score.passed for score in scores),
        sum(len(score.attempts) for score in scores),
    )
    terminal.say(f"{passed} of {runs} attempts passed ({passed / runs:.0%}).", "bold")
