"""A fair verdict on somebody else's agent: MUST and SHOULD rules, and none of our conventions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from loopcheck.judge import wire
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Turn
from loopcheck.transcript import Transcript

STACK_TRACE = re.compile(
    r"^Traceback \(most recent call last\)|^\s+at .+:\d+|^\*\* \(|^Exception in thread"
    r"|^Execution error|^Syntax error|^panic:|panicked at|^Unhandled exception|^\s+from .+:\d+:in ",
    re.MULTILINE,
)
NOTHING = ("", "None", "null", "nil", "undefined")
# These say only how a run ended, so a scenario knows better than they do how to mend it.
ENDINGS = ("R1", "R2", "R3", "X4", "X5", "X6")


@dataclass(frozen=True)
class Ending:
    """`status` is None if the command had to be ended."""

    status: int | None
    stdout: str
    stderr: str

    @property
    def last_words(self) -> str:
        """Some languages put the cause of a crash first and some last, so both ends stay."""
        text = (self.stderr.strip() or self.stdout.strip())[-20_000:]
        lines = [line[:200] for line in text.split("\n") if line.strip()]
        return "\n".join(lines if len(lines) < 15 else [*lines[:7], "…", *lines[-7:]])


def findings(transcript: Transcript, turn: Turn, ending: Ending, mend: str | None) -> list[Finding]:
    """`mend` is the scenario's own advice."""
    if not transcript.exchanges:
        return _never_asked(transcript, turn, ending)
    found = _judged(transcript, turn, ending)
    return [replace(each, mend=mend) if each.rule in ENDINGS else each for each in found]


def _never_asked(transcript: Transcript, turn: Turn, ending: Ending) -> list[Finding]:
    crashes = [each for each in _ending(turn, ending) if each.rule == "R1"]
    detail = "No request reached the mock."
    if transcript.strays:
        detail += f" It asked for {transcript.strays[0]}, and not for /v1/chat/completions."
    if ending.last_words and not crashes:
        detail += f" It printed:\n{ending.last_words}"
    mend = "Run the command by hand. It fails before its first request."
    return [*(replace(each, mend=mend) for each in crashes), Finding("X1", detail)]


def _judged(transcript: Transcript, turn: Turn, ending: Ending) -> list[Finding]:
    found = [
        each for each in wire.check(transcript, [turn], ours=False) if each.level != "convention"
    ]
    if turn.stop in ("truncated", "refused"):
        # To ask for the rest of a cut answer, or for another, is a fair choice.
        found = [each for each in found if each.rule != "X5"]
    if any(finding.level == "MUST" for seen in transcript.exchanges for finding in seen.findings):
        # What follows the mock's 400 is only its consequence.
        first = found[0].request
        return [each for each in found if each.request == first and each.rule[0] in "SH"] or found
    stopped_early = [each for each in found if each.rule == "X4"]
    others = [each for each in found if each.rule != "X4"]
    at_the_end = list(_ending(turn, ending, gave_up=bool(stopped_early)))
    if any(each.rule == "R1" for each in at_the_end):
        return others + at_the_end  # a crash says why it stopped
    said = f" It said:\n{ending.last_words}" if ending.status else ""
    return others + [Finding("X4", each.detail + said) for each in stopped_early] + at_the_end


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
        yield Finding("R3", f"It printed an incomplete reply, and exited with 0:\n{printed[-200:]}")
    elif turn.answer is not None:
        yield Finding(
            "R2", "It exited with 0, without the answer.", expected=turn.answer, actual=printed
        )
    elif printed in NOTHING and not ending.stderr.strip():
        yield Finding("R3", "There was no answer, and it exited with 0 and no word of that.")
