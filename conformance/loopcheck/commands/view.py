"""`loopcheck view`."""

import json
from pathlib import Path

import click

from loopcheck import files, schemas
from loopcheck.basics import CannotRun, Object
from loopcheck.judge import traces
from loopcheck.reports import page, terminal


@click.command()
@click.argument("trace", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="By default, TRACE.html."
)
@click.option(
    "--last", type=click.IntRange(1), default=200, show_default=True, help="Turns to show."
)
@click.option("--open", "in_browser", is_flag=True, help="Open the page in a browser.")
def view(trace: Path, out: Path | None, last: int, in_browser: bool) -> None:
    """Write a page that shows an agent's trace, step by step."""
    out = out or trace.with_name(f"{trace.name}.html")
    if out.resolve() == trace.resolve():
        raise CannotRun("The page would replace the trace. Give another --out.")
    try:
        turns = traces.turns(_events(trace))
    except (LookupError, ValueError) as error:
        raise CannotRun(f"{trace} lacks lines that later ones build on: {error}") from None
    if not turns:
        raise CannotRun(f"{trace} holds no turn.")
    numbers: dict[str, int] = {}
    shown = [_turn(turn, numbers) for turn in turns[-last:]]
    data = {
        "name": trace.name,
        "total": len(turns),
        "turns": shown,
        "messages": list(map(json.loads, numbers)),
    }
    files.write_text(out, page.render("trace", data))
    terminal.say(f"Wrote {out}")
    if in_browser:
        click.launch(str(out))


def _events(path: Path) -> list[Object]:
    """A kill can tear the last line, in the middle of a character too."""
    lines = files.read_bytes(path).removeprefix(b"\xef\xbb\xbf").split(b"\n")
    events = []
    for number, line in enumerate(lines, start=1):
        event = files.parse_json_or_none(line)
        if not line.strip() or (event is None and number == len(lines)):
            continue
        if event is None:
            raise CannotRun(f"{path}, line {number}, is not JSON.")
        if problems := schemas.problems("trace", event):
            raise CannotRun(
                f"{path}, line {number}, is not a line of a version 1 trace: {problems[0]}"
            )
        events.append(event)
    return events


def _turn(turn: traces.TracedTurn, numbers: dict[str, int]) -> Object:
    """The page holds each message once, under a number."""
    steps = [
        {
            "purpose": step.purpose,
            "saw": [
                numbers.setdefault(json.dumps(each), len(numbers))
                for each in step.request.get("messages", [])
            ],
            "left_out": step.left_out,
            "rest": {key: value for key, value in step.request.items() if key != "messages"},
            "events": step.events,
        }
        for step in turn.steps
    ]
    return {
        "start": turn.start,
        "question": next(iter(turn.messages), None),
        "steps": steps,
        "end": turn.end,
    }
