"""What is asked of every agent's requests, ours or anybody's. Rules X1, X6, X7 and X12."""

import operator
from collections.abc import Callable, Iterator

from loopcheck.basics import Object
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Exchange

# Timers may fire this much early, as the mock's clock sees it.
CLOCK_S = 0.02

# Exchanges, each with its place in the transcript.
Numbered = list[tuple[int, Exchange]]


def question(
    steps: Numbered, text: str, holds: Callable[[str, str], bool] = operator.contains
) -> Iterator[Finding]:
    for index, step in steps:
        asked = step.prompt.user_texts
        if step.messages and not any(holds(each, text) for each in asked):
            yield Finding("X1", "No user message holds the question.", index, None, text, asked)
            return


def after_failure(before: Exchange, reply: Reply, after: Exchange, index: int) -> Iterator[Finding]:
    waited, asked = after.at - before.at, reply.wait_s
    if waited < asked - CLOCK_S:
        yield Finding(
            "X6", f"It waited {waited:.2f} s, where the server asked for {asked:g} s.", index
        )
    said_before, said_after = _assistant_indexes(before), _assistant_indexes(after)
    if len(said_after) > len(said_before):
        yield Finding("X7", "The reply before this request had failed.", index, said_after[-1])
    elif reply.data.get("shrinks"):
        if not after.is_smaller(before):
            yield Finding("X12", "The request is no smaller than the one that was too much.", index)
    elif (wanted := _amended(before, reply)) != after.prompt.fields:
        yield Finding("X12", "The retry differs.", index, None, wanted, after.prompt.fields)


def _amended(before: Exchange, reply: Reply) -> Object:
    """The request again, with the fields that the scenario `changes`. Null removes one."""
    changes = reply.data.get("changes", {})
    fields = before.prompt.fields | changes
    return {key: item for key, item in fields.items() if item is not None or key not in changes}


def _assistant_indexes(exchange: Exchange) -> list[int]:
    return [n for n, message in enumerate(exchange.messages) if message.get("role") == "assistant"]
