"""`loopcheck lint`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from loopcheck import files
from loopcheck.basics import CannotRun, Object, as_object
from loopcheck.protocols import dumps
from loopcheck.reports import terminal

KNOWN = "chat completions, Responses, Anthropic Messages, the Vercel AI SDK's and LangChain's"


@click.command()
@click.argument("file", default="-")
@click.option(
    "--format", "chosen", type=click.Choice(dumps.FORMATS), help="By default, its shape decides."
)
def lint(file: str, chosen: str | None) -> None:
    """Say why a service would reject the histories in FILE, or on standard input.

    It takes a list of messages, a whole request, or JSON lines of either: in any of the three
    protocols, or as the Vercel AI SDK or LangChain keep them.
    """
    source = "standard input" if file == "-" else file
    text = (
        files.decode(sys.stdin.buffer.read(), source)
        if file == "-"
        else files.read_text(Path(file))
    )
    documents = [
        (place, document, _format_of(document, place, chosen))
        for place, document in _documents(text, source)
    ]
    if not documents:
        raise CannotRun(f"{source} holds no messages.")
    rejected = 0
    for place, document, name in documents:
        if faults := list(dumps.faults(document, name)):
            terminal.say(f"{place}, read as {name}", "bold red")
            rejected += 1
        for fault in faults:
            _show(fault)
    if rejected:
        terminal.say(f"{rejected} of {len(documents)} would be rejected.", "red")
    else:
        names = ", ".join(dict.fromkeys(name for _, _, name in documents))
        terminal.say(f"Checked {len(documents)}, and found no reason to reject any.", "green")
        terminal.say(f"Read as {names}.", "dim")
    sys.exit(1 if rejected else 0)


def _format_of(document: Any, place: str, chosen: str | None) -> str:
    if chosen in dumps.FRAMEWORKS and not dumps.history_in(document)[1]:
        raise CannotRun(f"{place} holds no messages.")
    if name := chosen or dumps.format_of(document):
        return name
    raise CannotRun(f"{place} is in a format that lint does not know. It knows {KNOWN} messages.")


def _show(fault: dumps.Fault) -> None:
    detail = fault.finding.detail
    if fault.place and not detail.startswith(fault.place):
        detail = f"In {fault.place}: {detail}"
    terminal.show_finding(replace(fault.finding, detail=detail, message=None), fault.item)


def _documents(text: str, source: str) -> Iterator[tuple[str, Any]]:
    lines = [
        (f"{source}, line {n}", line) for n, line in enumerate(text.split("\n"), 1) if line.strip()
    ]
    if len(lines) > 1 and files.parse_json_or_none(lines[0][1]) is None:
        lines = [(source, text)]
    parsed = [(place, _parse(line, place)) for place, line in lines]
    if parsed and all(_is_one_message(as_object(each)) for _, each in parsed):
        parsed = [(source, [message for _, message in parsed])]
    return (pair for pair in parsed if as_object(pair[1]).get("format") != "triloop-conversation")


def _parse(text: str, place: str) -> Any:
    try:
        return files.parse_json(text)
    except ValueError as error:
        raise CannotRun(f"{place} is not JSON: {error}") from None


def _is_one_message(line: Object) -> bool:
    return bool(line.keys() & {"role", "type"}) and not line.keys() & {"messages", "input"}
