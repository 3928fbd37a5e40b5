"""The rules that hold between cases: one behaviour in three languages, and in two modes."""

from collections import defaultdict
from typing import Any

from loopcheck.basics import as_object
from loopcheck.judge.case import Case
from loopcheck.judge.expectations import is_same
from loopcheck.rules import Finding


def compare(cases: list[Case]) -> None:
    """Add findings to cases that passed by themselves, but differ from their peers."""
    by_mode, by_agent = defaultdict(list), defaultdict(list)
    for case in (case for case in cases if not case.findings):
        by_mode[case.scenario.name, case.variant].append(case)
        by_agent[case.scenario.name, case.protocol, case.agent].append(case)
    for peers in by_mode.values():
        _languages(peers)
    for plain, streamed in (pair for pair in by_agent.values() if len(pair) == 2):
        if not is_same(expected := _messages(plain), actual := _messages(streamed)):
            detail = f"The messages differ from those of the {plain.mode} run."
            streamed.findings.append(Finding("R8", detail, expected=expected, actual=actual))


def _languages(peers: list[Case]) -> None:
    """The odd one out gets the finding."""
    seen = [behaviour(case) for case in peers]
    usual = max(range(len(peers)), key=lambda n: seen.count(seen[n]))
    for case, actual in zip(peers, seen, strict=True):
        if not is_same(seen[usual], actual):
            detail = f"It differs from {peers[usual].agent}."
            case.findings.append(Finding("R7", detail, expected=seen[usual], actual=actual))


def behaviour(case: Case) -> Any:
    """All but timings, and the prose of an error."""
    results = [
        result | {"error": as_object(result.get("error")).get("code")} for result in case.results
    ]
    return {
        "requests": [exchange.request for exchange in case.transcript.exchanges],
        "results": results,
        "stored": case.stored,
    }


def _messages(case: Case) -> Any:
    return [result["messages"] for result in case.results]
