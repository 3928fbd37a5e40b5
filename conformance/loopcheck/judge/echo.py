"""X2 and X3: does the next request hold what the model said?"""

from collections.abc import Iterator

from loopcheck.basics import Object, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.history import NAME
from loopcheck.judge.expectations import is_within
from loopcheck.messages import calls_of
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Call, Reply
from loopcheck.transcript import Exchange

REASONING = ("reasoning_content", "reasoning", "reasoning_details", "extra_content")


def check(
    before: Exchange, reply: Reply, after: Exchange, index: int, ours: bool
) -> Iterator[Finding]:
    """Somebody else's agent may refuse odd arguments that ours mend, or drop the whole reply."""
    if not reply.calls:
        return
    asking = [n for n, message in enumerate(after.messages) if calls_of(message)]
    # Ours may trim the step before, and so rightly send the same messages twice.
    position = asking[-1] if asking and (ours or after.messages != before.messages) else None
    kept = {} if position is None else after.messages[position]
    actual = [_stored(call) for call in calls_of(kept)]
    expected = [_meaning(call, ours) for call in reply.calls]

    if any(map(_is_guessed, reply.calls, actual)):
        yield Finding("X2", "Broken arguments were completed by guessing.", index, position)
    elif not is_within(expected, actual):
        if ours or all(call.is_ordinary for call in reply.calls):
            detail = "The model's calls are missing or changed."
            yield Finding("X2", detail, index, position, expected, actual)
    else:
        calls = {"tool_calls": [_reasoning(call.sent) for call in reply.calls]}
        seen = _reasoning(kept) | {"tool_calls": [_reasoning(call) for call in calls_of(kept)]}
        if not is_within(echo := _reasoning(reply.message) | calls, seen):
            yield Finding("X3", "The reasoning is missing or changed.", index, position, echo, seen)


def _meaning(call: Call, ours: bool) -> Object:
    """What is broken may be stored in any way that the H rules allow."""
    known = {"name": call.name} if NAME.fullmatch(str(call.name or "")) else {}
    is_binding = call.arguments is not None and (ours or call.is_ordinary)
    return known | ({"arguments": call.arguments} if is_binding else {})


def _stored(call: Object) -> Object:
    function = as_object(call.get("function"))
    return {
        "name": function.get("name"),
        "arguments": parse_json_or_none(function.get("arguments")),
    }


def _is_guessed(call: Call, stored: Object) -> bool:
    return call.arguments is None and bool(
        as_object(stored["arguments"]).keys() & call.intended.keys()
    )


def _reasoning(fields: Object) -> Object:
    return {key: fields[key] for key in REASONING if fields.get(key) is not None}
