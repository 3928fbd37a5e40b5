"""The commands behind `make site`, `make workshop`, `make grade` and `make sizes`."""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path

import click

from loopcheck.basics import LANGUAGES, SOURCES, CannotRun
from loopcheck.drivers import agents
from loopcheck.reports import terminal
from teaching import grade, sizes
from teaching.excerpts import LANGUAGES as SUFFIXES
from teaching.workshop import HUNT, LESSONS, MARKER, Copy

WORK = Path("work")


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("language", metavar="IN", type=click.Choice(LANGUAGES))
@click.argument("lesson", metavar="LESSON", type=click.Choice([*LESSONS, HUNT]))
@click.argument("bug", metavar="BUG", type=int)
@click.argument("folder")
def workshop(language: str, lesson: str, bug: int, folder: str) -> None:
    name = f"{language}-{lesson}" + (f"-{bug}" if lesson == HUNT else "")
    copy = Copy(Path(folder or WORK / name).expanduser(), language, lesson, bug)
    copy.create()
    asyncio.run(agents.prepare(language, None if copy.is_minimal else copy.folder))
    for text in sorted(
        SOURCES.glob(f"docs/workshop/**/{lesson}*.md"), key=lambda path: len(path.parts)
    ):
        terminal.say(f"Read:  {text.relative_to(SOURCES)}")
    terminal.say(f"Edit:  {f'a file in {copy.file.parent}' if lesson == HUNT else copy.file}")
    terminal.say(f"Check: make grade{f' DIR={folder!r}' if folder else ''}")


@main.command("grade")
@click.argument("folder")
@click.option("--watch", is_flag=True)
def grade_copy(folder: str, watch: bool) -> None:
    copies = sorted((marker.parent for marker in WORK.glob(f"*/{MARKER}")), key=_last_change)
    copy = Copy.open(Path(folder).expanduser() if folder else [WORK, *copies][-1])
    if not watch:
        sys.exit(0 if _grade(copy) else 1)
    with suppress(KeyboardInterrupt):
        while True:
            graded = _last_change(copy.folder)
            terminal.console.clear()
            _grade(copy)
            terminal.say("\nWatching for changes. Ctrl-C ends this.", "dim")
            while _last_change(copy.folder) == graded:
                time.sleep(0.3)


def _grade(copy: Copy) -> bool:
    title = (
        "The bug hunt"
        if copy.lesson == HUNT
        else f"Lesson {copy.lesson}: {LESSONS[copy.lesson]['title']}"
    )
    terminal.say(f"{title} ({copy.folder})\n", "bold")
    try:
        return grade.show(copy, asyncio.run(grade.run(copy)))
    except CannotRun as problem:
        terminal.say(problem.message, "red")
        return False


def _last_change(folder: Path) -> float:
    sources = [path for path in folder.rglob("*") if path.suffix in SUFFIXES or path.name == MARKER]
    return max(path.stat().st_mtime for path in sources if path.exists())


@main.command()
def site() -> None:
    from teaching.site import build  # only this command needs Jinja2

    terminal.say(f"Open {build(Path('build/site'))}")


@main.command("sizes")
def count() -> None:
    terminal.say(sizes.table())


main()
