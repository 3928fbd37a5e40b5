"""What a finding points at: a message, a request, or the reply that the agent handled badly."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from loopcheck.basics import Object, as_list, as_object
from loopcheck.judge.case import Case
from loopcheck.reports.sizes import cut
from loopcheck.rules import Finding
from loopcheck.transcript import Exchange

BODY_CHARS = 300
ENDINGS = {"close": "", "drop": "and then hung up", "hang": "and then fell silent"}


@dataclass(frozen=True)
class Place:
    """Each number counts from 0. A message is in a request or in a result.

    The kind `start` is for an agent that sent no request at all.
    """

    kind: Literal["message", "request", "reply", "start"]
    request: int | None = None
    result: int | None = None
    message: int | None = None


def locate(case: Case, finding: Finding) -> Place:
    exchanges, number, index = case.transcript.exchanges, finding.request, finding.message
    if number is not None and number < len(exchanges):
        if index is not None and index < len(exchanges[number].messages):
            return Place("message", number, message=index)
        if finding in exchanges[number].findings:
            return Place("request", number)
    elif index is not None and (result := _result_meant(case, index, finding.actual)) is not None:
        return Place("message", result=result, message=index)
    if (step := step_before(case, number)) is not None:
        return Place("reply", step)
    return Place("request", min(number or 0, len(exchanges) - 1)) if exchanges else Place("start")


def _result_meant(case: Case, index: int, actual: Any) -> int | None:
    """A finding names no turn. It is the one whose message says `actual`, or else the last."""
    candidates = [
        (as_object(messages[index]).get("content") == actual, number)
        for number, result in enumerate(case.results)
        if index < len(messages := as_list(result.get("messages")))
    ]
    return max(candidates)[1] if candidates else None


def step_before(case: Case, request: int | None) -> int | None:
    """The last request before this one that is no side request. None stands for the end."""
    earlier = case.transcript.exchanges[:request]
    return next((n for n in reversed(range(len(earlier))) if not earlier[n].is_aside), None)


def message_at_fault(case: Case, finding: Finding) -> Any:
    place = locate(case, finding)
    if place.message is not None and place.request is not None:
        return case.transcript.exchanges[place.request].messages[place.message]
    if place.message is not None and place.result is not None:
        return case.results[place.result]["messages"][place.message]
    return None


def waits(exchange: Exchange) -> Object:
    headers = exchange.sent.headers.items()
    return {name: value for name, value in headers if name.lower().startswith("retry-after")}


def reply_line(exchange: Exchange) -> str:
    """The status, any Retry-After, and what the reply said."""
    sent, reply = exchange.sent, exchange.reply
    if reply and not reply.fails:
        message = {key: value for key, value in reply.message.items() if value is not None}
        said = f"finish {reply.finish} {json.dumps(message, ensure_ascii=False)}"
    else:
        said = " ".join(b"".join(sent.parts).decode(errors="replace").split())
    headers = [f"{name}: {value}" for name, value in waits(exchange).items()]
    words = [str(sent.status or "nothing"), *headers, cut(said, BODY_CHARS), ENDINGS[sent.ending]]
    return " ".join(filter(None, words))
