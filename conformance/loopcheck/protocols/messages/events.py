"""A message as the events of a stream, with what servers repeat, omit and rename in one."""

import json
from collections.abc import Iterator

from loopcheck.basics import Object
from loopcheck.protocols.delivery import Event, in_order, pieces
from loopcheck.protocols.messages.responses import broken
from loopcheck.scenarios.script import Call, Reply

ERRORS = ("error", "error_event")
# Each of these quirks leaves out the events of one type.
OMITTED = {"no_block_stop": "content_block_stop", "no_message_stop": "message_stop"}
QUIRKS = {
    *OMITTED, "whole_calls", "interleaved", "input_in_start", "input_twice", "no_input_in_start",
    "text_in_start", "repeated_message_start", "zero_block_index", "block_index_from_one",
    "usage_at_end", "redacted_thinking", "results_together", "unnamed_events", "unknown_events",
    "done_marker",
}  # fmt: skip


def events(reply: Reply, message: Object) -> list[Event]:
    quirks, breaks = reply.quirks, reply.data.get("breaks")
    body = [_start(message, quirks)] * (2 if "repeated_message_start" in quirks else 1)
    body.append({"type": "ping"})
    if "unknown_events" in quirks:
        body.append({"type": "novelty", "delta": {"text": "Not text."}})
    calls = iter(reply.calls)
    blocks = [
        list(_block(index, block, reply, next(calls) if block["type"] == "tool_use" else None))
        for index, block in enumerate(message["content"])
    ]
    body += in_order(blocks, reply)
    if breaks in (None, "garbage"):
        body += [_end(message, quirks), {"type": "message_stop"}]
    else:
        body = body[:-1] if blocks else body
        body += [broken(reply).data["body"]] if breaks in ERRORS else []

    omitted = [OMITTED[quirk] for quirk in quirks if quirk in OMITTED]
    stream = [Event(event, event["type"]) for event in body if event["type"] not in omitted]
    if breaks == "garbage":
        stream.insert(-2, Event('{"type": "content_block_del', "content_block_delta"))
    return stream + ([Event("[DONE]")] if "done_marker" in quirks else [])


def _start(message: Object, quirks: list[str]) -> Object:
    begun: Object = message | {"content": [], "stop_reason": None}
    if "usage" in message:
        so_far = {"input_tokens": 0} if "usage_at_end" in quirks else message["usage"]
        begun["usage"] = so_far | {"output_tokens": 1}
    return {"type": "message_start", "message": begun}


def _end(message: Object, quirks: list[str]) -> Object:
    """Its counts are totals, which replace those at the start."""
    delta = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    end: Object = {"type": "message_delta", "delta": delta}
    if usage := message.get("usage"):
        written = {"output_tokens": usage["output_tokens"]}
        end["usage"] = usage if "usage_at_end" in quirks else written
    return end


def _block(index: int, block: Object, reply: Reply, call: Call | None) -> Iterator[Object]:
    quirks = reply.quirks
    index = 0 if "zero_block_index" in quirks else index + ("block_index_from_one" in quirks)
    opening, deltas = _call(block, call, reply) if call else _text(block, reply)
    yield {"type": "content_block_start", "index": index, "content_block": opening}
    yield from ({"type": "content_block_delta", "index": index, "delta": each} for each in deltas)
    yield {"type": "content_block_stop", "index": index}


def _text(block: Object, reply: Reply) -> tuple[Object, list[Object]]:
    if (kind := block["type"]) == "redacted_thinking":
        return block, []
    texts = [text for text in pieces(str(block[kind]), reply) if text]
    first = texts.pop(0) if texts and "text_in_start" in reply.quirks else ""
    deltas = [{"type": f"{kind}_delta", kind: text} for text in texts]
    if kind == "text":
        return block | {kind: first}, deltas
    signed = {"type": "signature_delta", "signature": block["signature"]}
    return block | {kind: first, "signature": ""}, [*deltas, signed]


def _call(block: Object, call: Call, reply: Reply) -> tuple[Object, list[Object]]:
    """The first fragment is empty, and a call without arguments has no other."""
    quirks, arguments = reply.quirks, call.sent["function"].get("arguments", "")
    if "input_in_start" in quirks:
        return block, []
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    fragments = [text] if "whole_calls" in quirks else ["", *pieces(text, reply)]
    fragments = [""] if text == "{}" else fragments
    opening: Object = block | ({} if "input_twice" in quirks else {"input": {}})
    if "no_input_in_start" in quirks:
        del opening["input"]
    return opening, [{"type": "input_json_delta", "partial_json": each} for each in fragments]
