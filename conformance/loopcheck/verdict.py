"""A fair verdict on somebody else's agent: MUST and SHOULD rules, and none of our conventions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from loopcheck import wire
from loopcheck.rules import Finding
from loopcheck.scenario import Turn
from loopcheck.session import Session

STACK_TRACE = re.compile(
    r"^Traceback \(most recent call last\)|^\s+at .+:\d+|^\*\* \(|^Exception in thread"
    r"|^Execution error|^Syntax error|^panic:|panicked at|^Unhandled exception|^\s+from .+:\d+:in ",
    re.MULTILINE,
)
NOTHING = ("", "None", "null", "nil", "undefined")


@dataclass(frozen=True)
class Ending:
    """`status` is None if the command had to be ended."""

    status: int | None
    stdout: str
    stderr: str

    @property
    def last_words(self) -> str:
        return "\n".join((self.stderr.strip() or self.stdout.strip()).split("\n")[-8:])[-800:]


def findings(session: Session, turn: Turn, ending: Ending) -> list[Finding]:
    found = [each for each in wire.check(session, [turn], ours=False) if each.level != "convention"]
    if not session.exchanges:
        strays = (
            f" It asked for {session.strays[0]}, but the mock has only chat completions."
            if session.strays
            else ""
        )
        said = f"No request reached the mock.{strays}\n{ending.last_words}".strip()
        return [Finding("X1", said), *(each for each in _ending(turn, ending) if each.rule == "R1")]
    if turn.stop in ("truncated", "refused"):
        # To ask for the rest of a cut answer, or for another, is a fair choice.
        found = [each for each in found if each.rule != "X5"]
    if any(finding.level == "MUST" for seen in session.exchanges for finding in seen.findings):
        # What follows the mock's 400 is only its consequence.
        first = found[0].request
        return [each for each in found if each.request == first and each.rule[0] in "SH"] or found
    found = [
        Finding("X4", f"{each.detail} It said:\n{ending.last_words}")
        if each.rule == "X4" and ending.status
        else each
        for each in found
    ]
    at_the_end = list(_ending(turn, ending, gave_up=any(each.rule == "X4" for each in found)))
    # A cause comes before its effect: a crash, then what the wire showed, then what was printed.
    return sorted(found + at_the_end, key=lambda each: each.rule != "R1")


def _ending(turn: Turn, ending: Ending, gave_up: bool = False) -> Iterator[Finding]:
    status, printed = ending.status, ending.stdout.strip()
    incomplete = [reply.text for reply in turn.replies if reply.fails or turn.stop != "answer"]
    if status is None:
        yield Finding("R1", "It was still running at the time limit (see --timeout).")
    elif status < 0 or 128 < status < 160:
        yield Finding("R1", f"It was ended by signal {abs(status) % 128}.")
    elif status and STACK_TRACE.search(ending.stderr):
        yield Finding("R1", f"It ended in a stack trace:\n{ending.last_words}")
    elif turn.answer is not None and turn.answer.strip() in printed:
        if status:
            yield Finding(
                "R1", f"It printed the answer, but exited with {status}.\n{ending.last_words}"
            )
    elif status:
        if turn.answer is not None and not gave_up:
            yield Finding("X4", f"It was given the answer, and said:\n{ending.last_words}")
    elif any(text.strip() and text.strip() in printed for text in incomplete):
        yield Finding("R3", "It printed an incomplete reply, and exited with 0.", actual=printed)
    elif turn.answer is not None:
        yield Finding(
            "R2", "It exited with 0, without the answer.", expected=turn.answer, actual=printed
        )
    elif printed in NOTHING and not ending.stderr.strip():
        yield Finding("R3", "There was no answer, and it exited with 0 and no word of that.")
