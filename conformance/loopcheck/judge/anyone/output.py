"""What a command printed, and its exit status. Rules R1 to R3, R11 and R12."""

import re
from collections.abc import Iterator

from loopcheck.judge.anyone.command import Ending, Manners
from loopcheck.judge.texts import holds, shows
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Turn
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Exchange, Transcript

STACK_TRACE = re.compile(
    r"^Traceback \(most recent call last\)|^\s+at .+:\d+|^\*\* \(|^Exception in thread"
    r"|^Execution error|^Syntax error|^panic:|panicked at|^Unhandled exception|^\s+from .+:\d+:in ",
    re.MULTILINE,
)
NOTHING = ("", "None", "null", "nil", "undefined")
# A shell reports an end by signal N as the status 128 + N.
SIGNAL_BASE, SIGNALS = 128, range(1, 32)
QUOTED_CHARS = 200


def never_asked(transcript: Transcript, ending: Ending, manners: Manners) -> Finding:
    """The likeliest reason why no request came, and what to try."""
    how = (
        "was still running at the time limit"
        if ending.status is None
        else f"exited with {ending.status}"
    )
    printed = f"It printed:\n{ending.last_words}" if ending.last_words else "It printed nothing."
    detail = f"No request reached the mock, and it {how}. {printed}"
    if transcript.strays:
        mend = (
            f"It asked for {transcript.strays[0]}, and not for a route such as /chat/completions."
        )
    elif manners.model in ending.stdout + ending.stderr and ending.status:
        mend = f"It may not know the model {manners.model}. Name one that it does: --model NAME."
    elif ending.status == 0 or "connect" in ending.last_words.lower():
        given = "on standard input" if manners.is_chat else "as the last argument"
        mend = (
            f"Take the question {given}, and send it to $OPENAI_BASE_URL. "
            "If the agent's address is fixed, or a running service asks, use --port."
        )
    else:
        mend = None
    return Finding("X1" if ending.status == 0 else "R12", detail, mend=mend)


def crash(ending: Ending) -> Finding | None:
    if ending.status is None:
        return Finding("R1", "It was still running at the time limit (see --timeout).")
    if ending.status < 0 or ending.status - SIGNAL_BASE in SIGNALS:
        return Finding("R1", f"It was ended by signal {abs(ending.status) % SIGNAL_BASE}.")
    if ending.status and STACK_TRACE.search(ending.stderr):
        return Finding("R1", f"It ended in a stack trace:\n{ending.last_words}")
    return None


def with_answer(answer: str, ending: Ending, manners: Manners, may_fail: bool) -> Iterator[Finding]:
    """The model has given its answer. `may_fail` if another turn had none."""
    if shows(ending.stdout, answer.strip()):
        if ending.status and not may_fail:
            detail = f"It printed the answer, but exited with {ending.status}.\n{ending.last_words}"
            yield Finding("R1", detail)
    elif manners.admits_failure(ending) and not may_fail:
        yield Finding("X4", f"It was given the answer, and said:\n{ending.last_words}")
    else:
        detail = f"It exited with {ending.status}, without the answer."
        yield Finding("R2", detail, expected=answer, actual=ending.stdout.strip())


def with_leftovers(answer: str, replies: list[Reply], ending: Ending) -> Iterator[Finding]:
    """Text that was shown as it came may stand before the answer, but not run into it."""
    for reply in replies:
        if reply.fails and reply.text.strip() and holds(ending.stdout, reply.text + answer):
            detail = "The text of a failed attempt is joined to the answer."
            yield Finding("R3", detail, expected=answer, actual=reply.text + answer)


def without_answer(
    turn: Turn, exchanges: list[Exchange], ending: Ending, manners: Manners
) -> Iterator[Finding]:
    """The model has given no answer, by the script or because the agent stopped too soon."""
    printed, last = ending.stdout.strip(), exchanges[-1]
    if manners.admits_failure(ending):
        return
    if last.is_aside and last.reply and last.reply.text and shows(printed, last.reply.text):
        return  # it asked the model for last words, and gave those
    incomplete = [reply.text for reply in turn.replies if reply.fails or turn.stop != "answer"]
    if any(text.strip() and shows(printed, text.strip()) for text in incomplete):
        said = printed[-QUOTED_CHARS:]
        yield Finding("R3", f"It printed an incomplete reply, and exited with 0:\n{said}")
    elif turn.answer is not None:
        detail = "It exited with 0, without the answer."
        yield Finding("R2", detail, expected=turn.answer, actual=printed)
    elif printed in NOTHING and not ending.stderr.strip():
        yield Finding("R11", "There was no answer, and it exited with 0 and no word of that.")
    else:
        said = (printed or ending.last_words)[-QUOTED_CHARS:]
        yield Finding("R11", f"The model gave no answer, but it exited with 0, and said:\n{said}")
