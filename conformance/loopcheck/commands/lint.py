"""`loopcheck lint`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from loopcheck import files
from loopcheck.basics import CannotRun, as_list, as_object
from loopcheck.protocols.chat import Chat
from loopcheck.reports import terminal


@click.command()
@click.argument("file", default="-")
def lint(file: str) -> None:
    """Say why a service would reject the histories in FILE, or on standard input.

    It takes a list of messages, a whole request, or JSON lines of either.
    """
    source = "standard input" if file == "-" else file
    text = (
        files.decode(sys.stdin.buffer.read(), source)
        if file == "-"
        else files.read_text(Path(file))
    )
    documents, rejected = list(_documents(text, source)), 0
    if not documents:
        raise CannotRun(f"{source} holds no messages.")
    for place, document in documents:
        request = _as_request(document)
        chat = Chat()
        found = [each for each in chat.check(request, chat.read(request)) if each.level == "MUST"]
        if found:
            terminal.say(place, "bold red")
        for finding in found:
            messages = as_list(as_object(request).get("messages"))
            terminal.show_finding(
                finding, None if finding.message is None else messages[finding.message]
            )
        rejected += bool(found)
    if rejected:
        terminal.say(f"{rejected} of {len(documents)} would be rejected.", "red")
    else:
        terminal.say(f"Checked {len(documents)}, and found no reason to reject any.", "green")
    sys.exit(1 if rejected else 0)


def _documents(text: str, source: str) -> Iterator[tuple[str, Any]]:
    lines = [
        (f"{source}, line {n}", line) for n, line in enumerate(text.split("\n"), 1) if line.strip()
    ]
    if len(lines) > 1 and files.parse_json_or_none(lines[0][1]) is None:
        lines = [(source, text)]
    parsed = [(place, _parse(line, place)) for place, line in lines]
    if parsed and all("role" in as_object(each) for _, each in parsed):
        parsed = [(source, [message for _, message in parsed])]
    return (pair for pair in parsed if as_object(pair[1]).get("format") != "triloop-conversation")


def _parse(text: str, place: str) -> Any:
    try:
        return files.parse_json(text)
    except ValueError as error:
        raise CannotRun(f"{place} is not JSON: {error}") from None


def _as_request(document: Any) -> Any:
    """A bare history needs no model: a list, a line of training data, or a stored turn."""
    if isinstance(document, list):
        document = {"messages": document}
    is_bare = isinstance(document, dict) and document.keys() <= {"messages", "notes"}
    return document | {"model": "any"} if is_bare else document
