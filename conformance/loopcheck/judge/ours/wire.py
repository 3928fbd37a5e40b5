"""The X rules: what the mock saw, against what the scenario scripted."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from loopcheck.basics import KEY, counted
from loopcheck.judge import echo, expectations
from loopcheck.judge.requests import Numbered, after_failure, question
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Scenario, Turn
from loopcheck.transcript import Transcript


def check(transcript: Transcript, turns: list[Turn]) -> Iterator[Finding]:
    for exchange in transcript.exchanges:
        yield from exchange.findings
    for number, turn in enumerate(turns):
        exchanges = [pair for pair in enumerate(transcript.exchanges) if pair[1].turn == number]
        yield from _script(exchanges, turn)
        steps = [(n, seen) for n, seen in exchanges if not seen.is_aside]
        if not steps and any(not reply.data.get("aside") for reply in turn.replies):
            yield Finding("X1", "No request reached the mock.")
        yield from question(steps, turn.question)
        for (_, before), (index, after) in pairwise(steps):
            if before.reply and before.reply.fails:
                yield from after_failure(before, before.reply, after, index)
            elif before.reply:
                yield from echo.of_ours(before, before.reply, after, index)
    yield from _key(transcript)


def _script(exchanges: Numbered, turn: Turn) -> Iterator[Finding]:
    used = sum(exchange.reply is not None for _, exchange in exchanges)
    rejected = any(exchange.is_rejected for _, exchange in exchanges)
    if exchanges and not rejected and used < len(turn.replies):
        yield Finding("X4", f"It stopped after {used} of the script's {len(turn.replies)} replies.")
    if not rejected and len(exchanges) > used:
        detail = f"It sent {counted(len(exchanges), 'request')}, and should have stopped at {used}."
        yield Finding("X5", detail, exchanges[used][0])
    for index, exchange in exchanges:
        if exchange.reply:
            yield from expectations.request(exchange.reply.data.get("request", {}), exchange, index)


def hosted(transcript: Transcript, scenario: Scenario) -> Iterator[Finding]:
    """What the scenario expects of the tools and embeddings that the mock hosts."""

    def in_order(runs: list[Any]) -> list[Any]:
        return sorted(runs, key=lambda arguments: json.dumps(arguments, sort_keys=True))

    for name, tool in scenario.tools.items():
        if tool["runs"] == "any":
            continue
        expected = in_order(tool["runs"])
        actual = in_order([run.arguments for run in transcript.runs if run.name == name])
        if not expectations.is_same(expected, actual):
            yield Finding("X8", f"The runs of {name} differ.", expected=expected, actual=actual)
    if (expected := scenario.embeddings.get("inputs", [])) not in ("any", transcript.embedded):
        yield Finding(
            "X11", "Other texts were embedded.", expected=expected, actual=transcript.embedded
        )
    for name in sorted(transcript.left_waiting):
        yield Finding("X9", f"A call of {name} had to end before the next began.")


def _key(transcript: Transcript) -> Iterator[Finding]:
    for index, exchange in enumerate(transcript.exchanges):
        if exchange.authorization != f"Bearer {KEY}":
            yield Finding("X10", "The request lacks the key.", index)
            break
    for name in sorted({run.name for run in transcript.runs if run.authorization}):
        yield Finding("X10", f"The tool {name} was sent the key.")
