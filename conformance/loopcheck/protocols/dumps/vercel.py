"""The Vercel AI SDK's messages: a `ModelMessage` has `content`, and a `UIMessage` has `parts`."""

import json
from collections.abc import Iterator

from loopcheck.basics import Object, as_list, as_object

# In these states a call has its result, or the SDK will add one before it asks the model.
SETTLED = ("output-available", "output-error", "output-denied", "approval-responded", "result")


def is_message(item: Object) -> bool:
    kinds = [str(part.get("type")) for part in _objects(item, "content")]
    has_parts = any("type" in part for part in _objects(item, "parts"))
    is_marked = any(kind.startswith("tool-") or kind == "reasoning" for kind in kinds)
    return "role" in item and (has_parts or is_marked or "toolInvocations" in item)


def in_chat_form(history: list[Object]) -> list[list[Object]]:
    """The messages that each entry stands for."""
    parts = [part for item in history for part in _objects(item, "content")]
    answered = [part.get("toolCallId") for part in parts if part.get("type") == "tool-result"]
    # Once such a request has its response, the SDK adds the call's result when it next runs.
    awaited = {
        str(part.get("approvalId")): part
        for part in parts
        if part.get("type") == "tool-approval-request" and part.get("toolCallId") not in answered
    }
    return [_messages(item, awaited) for item in history]


def _messages(item: Object, awaited: dict[str, Object]) -> list[Object]:
    if item.keys() & {"parts", "toolInvocations"}:
        return list(_from_ui(item))
    parts = [part for part in _objects(item, "content") if not part.get("providerExecuted")]
    if item.get("role") == "tool":
        meant = [awaited.get(str(part.get("approvalId")), part) for part in parts]
        results = [part for part in meant if part.get("type") != "tool-approval-response"]
        return list(map(_result, results)) if as_list(item.get("content")) else [item]
    calls = [part for part in parts if part.get("type") == "tool-call"]
    return [_message(item.get("role"), item.get("content"), calls)]


def _from_ui(item: Object) -> Iterator[Object]:
    """One message holds a whole turn, and each call holds its own result."""
    parts = _objects(item, "parts") or _objects(item, "toolInvocations")
    for part in (as_object(part.get("toolInvocation")) or part for part in parts):
        if "toolCallId" not in part:
            yield _message(item.get("role"), [part], [])
        elif part.get("state") != "input-streaming" and not part.get("providerExecuted"):
            name = part.get("toolName") or str(part.get("type")).removeprefix("tool-")
            yield _message("assistant", None, [part | {"toolName": name}])
            if part.get("state") in SETTLED:
                yield _result(part)


def _objects(item: Object, key: str) -> list[Object]:
    return list(map(as_object, as_list(item.get(key))))


def _message(role: object, content: object, calls: list[Object]) -> Object:
    return {"role": role, "content": content} | (
        {"tool_calls": list(map(_call, calls))} if calls else {}
    )


def _call(part: Object) -> Object:
    """Before version 5, `input` was named `args`."""
    arguments = json.dumps(part.get("input", part.get("args", {})))
    function = {"name": part.get("toolName"), "arguments": arguments}
    return {"id": part.get("toolCallId"), "function": function}


def _result(part: Object) -> Object:
    """The SDK spells out any value, so only the id matters."""
    return {"role": "tool", "tool_call_id": part.get("toolCallId"), "content": ""}
