"""A response as the events of a stream, with what servers repeat, omit and rename in one."""

from collections.abc import Callable, Iterator

from loopcheck.basics import Object
from loopcheck.protocols.delivery import Event, in_order, pieces
from loopcheck.scenarios.script import Reply

# Each of these quirks leaves out the events whose types end so.
OMITTED = {
    "no_created": ("response.created", "response.in_progress"),
    "no_item_added": (".added",),
    "no_deltas": (".delta",),
    "no_item_done": ("output_item.done",),
    "only_final": (".added", ".delta", ".done"),
}
QUIRKS = {
    *OMITTED, "whole_calls", "interleaved", "empty_final_output", "no_final_output",
    "renamed_final", "repeated_item_done", "arguments_in_added", "changing_item_ids",
    "no_item_ids", "zero_output_index", "flat_error", "unnamed_events", "unknown_events",
    "done_marker",
}  # fmt: skip


def events(reply: Reply, response: Object) -> list[Event]:
    quirks, breaks = reply.quirks, reply.data.get("breaks")
    unfinished = dict.fromkeys(("usage", "error", "incomplete_details"))
    begun = response | unfinished | {"status": "in_progress", "output": []}
    body: list[Object] = [
        {"type": f"response.{kind}", "response": begun} for kind in ("created", "in_progress")
    ]
    if "unknown_events" in quirks:
        body += [{"type": "keepalive"}, {"type": "response.novelty.delta", "delta": "Not text."}]
    body += in_order([list(_item(*each, reply)) for each in enumerate(response["output"])], reply)
    while breaks not in (None, "garbage") and body[-1]["type"].endswith(".done"):
        body.pop()
    omitted = tuple(ending for quirk in quirks for ending in OMITTED.get(quirk, ()))
    body = [event for event in body if not event["type"].endswith(omitted)]
    if breaks in (None, "garbage", "error", "error_event"):
        body.append(
            _error(response, quirks) if breaks == "error_event" else _last(response, quirks)
        )

    stream = [Event(_numbered(event, n, quirks), event["type"]) for n, event in enumerate(body)]
    if breaks == "garbage":
        stream.insert(-1, Event('{"type": "response.outp', "response.output_text.delta"))
    return stream + ([Event("[DONE]")] if "done_marker" in quirks else [])


def _item(index: int, item: Object, reply: Reply) -> Iterator[Object]:
    quirks = reply.quirks
    position = {"output_index": 0 if "zero_output_index" in quirks else index}
    parts: dict[str, tuple[Object, Callable[[Object, Reply], Iterator[Object]]]] = {
        "reasoning": ({"summary": []}, _summary),
        "message": ({"status": "in_progress", "content": []}, _parts),
        "function_call": ({"status": "in_progress", "arguments": ""}, _arguments),
    }
    empty, inside = parts[item["type"]]
    is_whole = "arguments_in_added" in quirks and item["type"] == "function_call"
    added = item if is_whole else item | empty
    yield {"type": "response.output_item.added", "item": added} | position
    owner = {"item_id": item["id"]} if "id" in item else {}
    yield from (event | owner | position for event in inside(item, reply))
    for _ in range(2 if "repeated_item_done" in quirks else 1):
        yield {"type": "response.output_item.done", "item": item} | position


def _summary(item: Object, reply: Reply) -> Iterator[Object]:
    for index, part in enumerate(item["summary"]):
        inner = _text("reasoning_summary_text", "text", part["text"], pieces(part["text"], reply))
        within = _part("reasoning_summary_part", part, "text", inner)
        yield from (event | {"summary_index": index} for event in within)


def _parts(item: Object, reply: Reply) -> Iterator[Object]:
    for index, part in enumerate(item["content"]):
        key = "refusal" if part["type"] == "refusal" else "text"
        inner = _text(part["type"], key, part[key], pieces(part[key], reply))
        inner = [event | {"logprobs": []} for event in inner] if key == "text" else inner
        within = _part("content_part", part, key, inner)
        yield from (event | {"content_index": index} for event in within)


def _arguments(item: Object, reply: Reply) -> Iterator[Object]:
    if isinstance(text := item.get("arguments"), str):
        deltas = [text] if "whole_calls" in reply.quirks else pieces(text, reply)
        yield from _text("function_call_arguments", "arguments", text, deltas)


def _part(kind: str, part: Object, key: str, inner: list[Object]) -> list[Object]:
    added = {"type": f"response.{kind}.added", "part": part | {key: ""}}
    return [added, *inner, {"type": f"response.{kind}.done", "part": part}]


def _text(kind: str, key: str, text: str, deltas: list[str]) -> list[Object]:
    done = {"type": f"response.{kind}.done", key: text}
    return [*({"type": f"response.{kind}.delta", "delta": delta} for delta in deltas), done]


def _last(response: Object, quirks: list[str]) -> Object:
    if "empty_final_output" in quirks:
        response = response | {"output": []}
    if "no_final_output" in quirks:
        response = {key: value for key, value in response.items() if key != "output"}
    kind = "done" if "renamed_final" in quirks else response["status"]
    return {"type": f"response.{kind}", "response": response}


def _error(response: Object, quirks: list[str]) -> Object:
    """The flat form is the documented one, and the nested form is what the service sends."""
    error: Object = {"code": None, "param": None} | response["error"]
    if "flat_error" in quirks:
        return error | {"type": "error"}
    return {"type": "error", "error": {"type": error["code"]} | error}


def _numbered(event: Object, number: int, quirks: list[str]) -> Object:
    if "changing_item_ids" in quirks and "item_id" in event:
        event = event | {"item_id": f"{event['item_id']}_{number}"}
    if "changing_item_ids" in quirks and event["type"] == "response.output_item.added":
        event = event | {"item": event["item"] | {"id": f"{event['item']['id']}_{number}"}}
    return event | {"sequence_number": number}
