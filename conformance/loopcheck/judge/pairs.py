"""The calls in a history, each with its result, and which of them the model has just made."""

from dataclasses import dataclass
from typing import Any

from loopcheck.basics import Object, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.judge.expectations import is_same
from loopcheck.judge.texts import holds
from loopcheck.messages import calls_of, text_of
from loopcheck.scenarios.script import Call
from loopcheck.transcript import Exchange

# How many messages an agent may put after a step, such as reminders.
RECENT = 20


@dataclass(frozen=True)
class Pair:
    """`at` and `result_at` are the places of the two messages."""

    call: Object
    at: int
    result: str | None
    result_at: int | None

    @property
    def name(self) -> Any:
        return as_object(self.call.get("function")).get("name")

    @property
    def arguments(self) -> Any:
        return parse_json_or_none(as_object(self.call.get("function")).get("arguments"))


def pairs_in(messages: list[Object], start: int = 0) -> list[Pair]:
    found = []
    for at in range(start, len(messages)):
        for call in calls_of(messages[at]):
            later = range(at + 1, len(messages))
            place = next((n for n in later if _answers(messages[n], call)), None)
            found.append(Pair(call, at, None if place is None else text_of(messages[place]), place))
    return found


def _answers(message: Object, call: Object) -> bool:
    return message.get("role") == "tool" and message.get("tool_call_id") == call.get("id")


def latest(calls: list[Call], after: Exchange) -> list[Pair | None]:
    """Each call as `after` holds it. An agent may reorder calls, split them up, or give new ids."""
    recent = pairs_in(after.messages, max(0, len(after.messages) - 2 * len(calls) - RECENT))
    alike = [pair for pair in recent if any(pair.name == call.name for call in calls)]
    newest = (alike if len(alike) >= len(calls) else recent)[-len(calls) :]
    kept: list[Pair | None] = [None] * len(calls)
    for pool, fits in ((recent[::-1], _has_same_id), (newest, _has_same_arguments), (newest, None)):
        for n, call in enumerate(calls):
            free = (pair for pair in pool if pair not in kept and (not fits or fits(call, pair)))
            kept[n] = kept[n] or next(free, None)
    return kept


def _has_same_id(call: Call, pair: Pair) -> bool:
    return call.sent.get("id") == pair.call.get("id") and "id" not in call.data


def _has_same_arguments(call: Call, pair: Pair) -> bool:
    return is_same(call.arguments, pair.arguments)


def is_told_as_text(calls: list[Call], before: Exchange, after: Exchange) -> bool:
    """Some agents send no calls back. They describe them, and their results, in plain messages."""
    if any(map(calls_of, after.messages)) or after.messages[-1].get("role") == "assistant":
        return False
    added = [
        each for n, each in enumerate(after.messages) if each not in before.messages[n : n + 1]
    ]
    text = "\n".join(map(text_of, added))
    return all(any(holds(text, sign) for sign in _signs(call)) for call in calls)


def _signs(call: Call) -> list[str]:
    signs = [call.name, call.sent.get("id"), *call.intended.values()]
    return [sign for sign in signs if sign and isinstance(sign, str)]
