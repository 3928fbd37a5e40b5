"""Cases, for a person at a terminal. Whatever a model or an agent wrote is shown as plain text."""

import difflib
import json
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby, zip_longest
from typing import Any

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from loopcheck.basics import Object, as_object
from loopcheck.judge.case import Case
from loopcheck.messages import calls_of, text_of
from loopcheck.rules import RULES, Finding

FAILURES_SHOWN, FINDINGS_SHOWN, DIFF_LINES, LINE_CHARS = 10, 3, 30, 400
ROLE_STYLES = {"user": "cyan", "assistant": "green", "tool": "yellow"}

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    escaped = re.sub(
        "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", lambda c: f"\\u{ord(c[0]):04X}", text
    )
    return Text(escaped, style=style)


def say(text: str, style: str = "", indent: int = 0) -> None:
    console.print(plain(textwrap.indent(text, " " * indent), style))


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    stderr = Console(stderr=True)
    with Progress(console=stderr, transient=True, disable=not stderr.is_terminal) as bar:
        task = bar.add_task("Scenarios", total=total)
        yield lambda: bar.advance(task)


def show_failures(cases: list[Case], rerun: Callable[[Case], str]) -> None:
    """A few are shown whole, from as many groups as there are, and the rest get a line each."""
    groups = groupby(cases, lambda case: case.scenario.group)
    in_turns = zip_longest(*(list(members) for _, members in groups))
    spread = [case for turn in in_turns for case in turn if case]
    for case in spread[:FAILURES_SHOWN]:
        say(f"\n{_title(case)}", "bold red")
        say(case.scenario.about, "dim", indent=2)
        if reply := case.reply_before_finding():
            say(f"The mock sent: {reply}"[:LINE_CHARS], "dim", indent=2)
        for finding in case.findings[:FINDINGS_SHOWN]:
            show_finding(finding, case.message_at_fault(finding))
        say(f"Rerun: {rerun(case)}", indent=2)
    if rest := sorted(spread[FAILURES_SHOWN:], key=lambda case: case.scenario.name):
        say(f"\nAnd {len(rest)} more. For the details of one, run it with -k NAME.", "bold")
    for case in rest:
        rules = " ".join(dict.fromkeys(finding.rule for finding in case.findings))
        say(f"{_title(case)}  {rules}", "red")


def _title(case: Case) -> str:
    return f"{case.outcome.upper()}  {case.scenario.name}  ({case.agent}, {case.mode})"


def show_finding(finding: Finding, message: Any, with_advice: bool = True) -> None:
    rule = RULES[finding.rule]
    say(f"{rule.id} ({rule.level}) {rule.says}", "bold", indent=2)
    request = [] if finding.request is None else [f"request {finding.request + 1}"]
    place = ", ".join(
        request + ([] if finding.message is None else [f"messages[{finding.message}]"])
    )
    detail = finding.detail.removeprefix(f"messages[{finding.message}]: ")
    say(f"In {place}: {detail}" if place else detail, indent=4)
    if message is not None:
        say(json.dumps(message, ensure_ascii=False)[:LINE_CHARS], "yellow", indent=4)
    if finding.expected is not None or finding.actual is not None:
        for line in diff(finding.expected, finding.actual):
            say(line[:LINE_CHARS], {"-": "green", "+": "red"}.get(line[0], "dim"), indent=4)
    if with_advice:
        say(f"Why: {rule.why}\nMend: {finding.advice}", indent=4)


def diff(expected: Any, actual: Any) -> list[str]:
    def lines(value: Any) -> list[str]:
        return json.dumps(value, ensure_ascii=False, indent=1, sort_keys=True).split("\n")

    changes = difflib.unified_diff(lines(expected), lines(actual), "expected", "seen", lineterm="")
    return list(changes)[:DIFF_LINES]


def show_table(cases: list[Case], libraries: Mapping[str, str]) -> None:
    table = Table("group", box=None, pad_edge=False)
    for agent in libraries:
        table.add_column(agent, justify="right")
    for group in dict.fromkeys(case.scenario.group for case in cases):
        in_group = [case for case in cases if case.scenario.group == group]
        table.add_row(
            plain(group), *(_score([c for c in in_group if c.agent == a]) for a in libraries)
        )
    console.print("", table, "", sep="\n")
    for agent, line in libraries.items():
        say(f"{agent}: {line}", "dim")


def _score(cases: list[Case]) -> Text:
    seen = [case for case in cases if not case.unobservable]
    passed = sum(not case.findings for case in seen)
    unseen = f"({len(cases) - len(seen)} not observable) " if len(seen) < len(cases) else ""
    return Text(f"{unseen}{passed}/{len(seen)}", "green" if passed == len(seen) else "bold red")


def show_messages(messages: list[Object]) -> None:
    for message in messages:
        role = str(message.get("role", "no role"))
        for number, line in enumerate(list(_lines(message)) or [_spelled(message)]):
            say(f"{'' if number else role:>10}  {line}", ROLE_STYLES.get(role, "dim"))


def _lines(message: Object) -> Iterator[str]:
    if text := text_of(message):
        yield f"{message['tool_call_id']} ← {text}" if "tool_call_id" in message else text
    for call in calls_of(message):
        function = as_object(call.get("function"))
        name, arguments = _spelled(function.get("name")), _spelled(function.get("arguments"))
        yield f"{_spelled(call.get('id'))} → {name} {arguments}"


def _spelled(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
