"""The R rules for our own agents: what a result says, against what the mock saw."""

import json
import re
from collections.abc import Iterator
from typing import Any

from loopcheck import schemas
from loopcheck.basics import KEY, Object, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.history import check_history, has_lone_surrogate
from loopcheck.judge.expectations import is_same, is_within
from loopcheck.messages import calls_of, text_of
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Turn
from loopcheck.scenarios.script import Call
from loopcheck.transcript import Exchange

TOKENS = ("prompt_tokens", "completion_tokens")
# What takes the place of an id that only chat completions would accept.
FRESH_ID = re.compile("call[0-9]{5}")


def check(result: Object, turn: Turn, exchanges: list[Exchange]) -> Iterator[Finding]:
    messages = result.get("messages")
    illegal = check_history(_before_the_pause(result)) if isinstance(messages, list) else []
    yield from illegal
    if any(finding.level == "MUST" for finding in illegal):
        return
    if problems := _shape_problems(result):
        yield Finding("S2", problems[0])
        return
    if KEY in json.dumps(result):
        yield Finding("X10", "The result holds the key.")
    if result["messages"] and result["messages"][-1]["role"] != "assistant":
        yield Finding("H14", "The turn is left open.", message=len(result["messages"]) - 1)
    yield from _ending(result, turn)
    yield from _tool_results(result["messages"], turn)
    yield from _same_as_wire(result["messages"], exchanges)


def _before_the_pause(result: Object) -> list[Any]:
    """A paused turn ends in calls that are open, as no other may."""
    messages: list[Any] = result["messages"]
    return messages[:-1] if result.get("stop") == "paused" else messages


def _shape_problems(result: Object) -> list[str]:
    halves = ["The result is not whole Unicode."] if has_lone_surrogate(result) else []
    return halves + [str(problem) for problem in schemas.problems("result", result)]


def _ending(result: Object, turn: Turn) -> Iterator[Finding]:
    error = as_object(result["error"])
    if error.get("code") == "internal":
        yield Finding("R1", error["message"])
    elif result["stop"] == "answer" and turn.stop != "answer":
        yield Finding(
            "R3", f"It gave an answer, where the stop is {turn.stop}.", actual=result["answer"]
        )
    elif turn.answer is not None and result["answer"] != turn.answer:
        detail = error.get("message", "The answer differs.")
        yield Finding("R2", detail, expected=turn.answer, actual=result["answer"])

    mentioned = [
        words for words in turn.expect.get("mentions", []) if words in error.get("message", "")
    ]
    expected: Object = {"stop": turn.stop, "error": None, "mentions": []} | _counts(turn)
    expected |= {
        key: turn.expect[key]
        for key in (*expected, "usage", "value", "pending")
        if key in turn.expect
    }
    actual = result | {"error": error.get("code"), "mentions": mentioned}
    if turn.stop == "error" and "error" not in turn.expect:
        del expected["error"]
    if not is_within(expected, actual):
        detail = error.get("message", "The result differs.")
        seen = {key: actual.get(key) for key in expected}
        yield Finding("R4", detail, expected=expected, actual=seen)


def _counts(turn: Turn) -> Object:
    """What a failed or recorded reply reports is the scenario's to say."""
    replies = turn.all_replies
    steps = sum(not (reply.fails or reply.data.get("aside")) for reply in replies)
    if any(reply.fails or "body" in reply.data for reply in replies):
        return {"steps": steps}
    reported = [as_object(reply.usage) for reply in replies]
    usage = {
        kind: sum(n for usage in reported if type(n := usage.get(kind)) is int) for kind in TOKENS
    }
    return {"steps": steps, "usage": usage}


def _tool_results(messages: list[Object], turn: Turn) -> Iterator[Finding]:
    calls = [call for reply in turn.all_replies if not reply.fails for call in reply.calls]
    answers = [(n, message) for n, message in enumerate(messages) if message["role"] == "tool"]
    for call, (index, message) in zip(calls, answers, strict=False):
        if not _is_expected(call, message["content"]):
            expected = {key: call.data[key] for key in ("result", "error") if key in call.data}
            detail = f"The result of {call.name} differs."
            yield Finding("R5", detail, None, index, expected or "no error", message["content"])


def _is_expected(call: Call, content: Any) -> bool:
    parsed = parse_json_or_none(content)
    error = as_object(parsed).get("error")
    if "error" in call.data:
        return isinstance(error, str) and call.data["error"] in error
    if "result" not in call.data:
        return error is None or bool(call.data.get("may_fail"))
    expected = call.data["result"]
    return content == expected if isinstance(expected, str) else is_within(expected, parsed)


def _same_as_wire(messages: list[Object], exchanges: list[Exchange]) -> Iterator[Finding]:
    """Memory may leave out earlier steps, but the last request ends as the turn did then."""
    answered = [seen for seen in exchanges if seen.reply and not seen.is_aside]
    if not answered or not (sent := answered[-1].messages):
        return
    start = max((n for n, message in enumerate(sent) if message.get("role") == "user"), default=0)
    reported = iter(messages)
    for message in sent[start:]:
        if not any(is_sent_as(other, message, answered[-1].protocol) for other in reported):
            yield Finding("R6", "The result lacks a message that was sent.", expected=message)
            return


def is_sent_as(message: Object, sent: Object, protocol: str) -> bool:
    """Whether a message in the chat form is the one that the mock read from a request."""
    if protocol == "chat":
        return is_same(_essence(message), _essence(sent))
    text = str(message.get("content"))
    if protocol == "messages" and message.get("role") == "user" and text.isspace():
        message = message | {"content": f'"{text}"'}  # the server refuses it bare
    ids = zip(_ids(message), _ids(sent), strict=False)
    keeps_ids = all(new == old or FRESH_ID.fullmatch(str(new)) for old, new in ids)
    return keeps_ids and is_same(_meaning(message), _meaning(sent))


def _essence(message: Object) -> Object:
    return {key: message.get(key) for key in ("role", "content", "tool_calls", "tool_call_id")}


def _ids(message: Object) -> list[Any]:
    return [message.get("tool_call_id"), *(call.get("id") for call in calls_of(message))]


def _meaning(message: Object) -> Object:
    """What every protocol carries. Messages has no empty text, and arguments only as a value."""
    functions = [as_object(call.get("function")) for call in calls_of(message)]
    return {
        "role": message.get("role"),
        "content": message.get("content") if text_of(message).strip() else None,
        "calls": [[f.get("name"), parse_json_or_none(f.get("arguments"))] for f in functions],
    }
