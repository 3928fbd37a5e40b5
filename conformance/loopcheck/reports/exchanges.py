"""A case's requests and replies for report.json, at a bounded size that keeps what is at fault."""

from collections import Counter
from typing import Any

from loopcheck.basics import Object
from loopcheck.judge.case import Case
from loopcheck.reports import fault
from loopcheck.reports.fault import Place
from loopcheck.reports.sizes import SHOWN_CHARS, Pool, clipped, cut, ends, spelled
from loopcheck.transcript import Exchange

FIRST_REQUESTS, LAST_REQUESTS = 30, 3
FIRST_MESSAGES, LAST_MESSAGES = 10, 30
FIELDS, CASE_CHARS, EXCERPT_CHARS = 50, 200_000, 1_000


def document(case: Case, marked: list[Place]) -> Object:
    """`exchanges`, and the `parts` to which their messages and fields refer by number."""
    seen = case.transcript.exchanges
    at_fault = [place.request for place in marked if place.request is not None]
    kept = list(dict.fromkeys(at_fault + ends(range(len(seen)), FIRST_REQUESTS, LAST_REQUESTS)))
    entries, parts, room = list(map(_outline, seen)), Pool(), CASE_CHARS
    whole_parts = set()
    for number in kept:
        exchange = seen[number]
        wanted = [at.message for at in marked if at.request == number and at.message is not None]
        whole_parts |= {parts.number(exchange.messages[index]) for index in wanted}
        entries[number] |= _reply(exchange) | _prompt(case, number, wanted, parts)
        if len(raw := spelled(exchange.request)) <= room:
            entries[number]["request"], room = exchange.request, room - len(raw)
        else:
            entries[number]["request_excerpt"] = cut(raw, EXCERPT_CHARS)
    share = min(SHOWN_CHARS, CASE_CHARS // max(1, len(parts.values)))
    return {
        "exchanges": entries,
        "parts": [
            clipped(part, SHOWN_CHARS if number in whole_parts else share)
            for number, part in enumerate(parts.values)
        ],
    }


def _outline(exchange: Exchange) -> Object:
    """All that is said of a request that is left out. It keeps the others at their numbers."""
    return {
        "request": None,
        "status": exchange.sent.status,
        "body": "",
        "ending": exchange.sent.ending,
        "turn": exchange.turn,
        "left_out": True,
    }


def _reply(exchange: Exchange) -> Object:
    reply = exchange.reply if exchange.reply and not exchange.reply.fails else None
    return {
        "left_out": False,
        "body": cut(b"".join(exchange.sent.parts).decode(errors="replace")),
        "retry_after": fault.waits(exchange),
        "reply": reply and {"message": clipped(reply.message), "finish": reply.finish},
    }


def _prompt(case: Case, number: int, wanted: list[int], parts: Pool) -> Object:
    exchange = case.transcript.exchanges[number]
    step = None if exchange.is_aside else fault.step_before(case, number)
    new, dropped = _changes(None if step is None else case.transcript.exchanges[step], exchange)
    shown = {*ends(range(len(exchange.messages)), FIRST_MESSAGES, LAST_MESSAGES), *wanted}
    fields = {key: value for key, value in exchange.prompt.fields.items() if key != "messages"}
    return {
        "at": round(exchange.at, 3),
        "protocol": exchange.protocol,
        "is_aside": exchange.is_aside,
        "fields": {
            cut(key, EXCERPT_CHARS): parts.number(fields[key]) for key in list(fields)[:FIELDS]
        },
        "message_count": len(exchange.messages),
        "messages": [
            {"index": index, "part": parts.number(exchange.messages[index]), "new": index in new}
            for index in sorted(shown)
        ],
        "dropped_count": len(dropped),
        "dropped": list(map(parts.number, dropped[:LAST_MESSAGES])),
    }


def _changes(before: Exchange | None, after: Exchange) -> tuple[set[int], list[Any]]:
    """The indexes of the messages that are new, and the messages that are no longer sent."""
    earlier = [(spelled(message), message) for message in (before.messages if before else [])]
    unmatched = Counter(text for text, _ in earlier)
    # A turn's question is new, even if the last turn asked the same.
    asked = [n for n, message in enumerate(after.messages) if message.get("role") == "user"]
    new = set(asked[-1:] if before and before.turn != after.turn else [])
    for index, text in enumerate(map(spelled, after.messages)):
        if unmatched[text] and index not in new:
            unmatched[text] -= 1
        else:
            new.add(index)
    dropped = []
    for text, message in earlier:
        if unmatched[text]:
            unmatched[text] -= 1
            dropped.append(message)
    return new, dropped
