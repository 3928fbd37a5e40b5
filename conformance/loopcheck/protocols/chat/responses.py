"""A scripted reply as a completion, or as the events of a stream."""

from loopcheck.basics import Object, as_object
from loopcheck.protocols.chat.chunks import chunks, envelope
from loopcheck.protocols.delivery import Event
from loopcheck.scenarios.script import Reply

UPSTREAM_ERROR = {"code": 502, "message": "The provider went away."}


def whole(reply: Reply, request: Object) -> Object:
    if reply.data.get("breaks") in ("error", "error_event"):
        return {"error": reply.data.get("error", UPSTREAM_ERROR)}
    choice = {"index": 0, "message": reply.message, "finish_reason": reply.finish, "logprobs": None}
    usage = {"usage": reply.usage} if reply.usage else {}
    return envelope("chat.completion", str(request.get("model"))) | {"choices": [choice]} | usage


def events(reply: Reply, request: Object) -> list[Event]:
    with_usage = bool(as_object(request.get("stream_options")).get("include_usage"))
    body, end = chunks(reply, str(request.get("model")), with_usage)
    done = [] if {"no_done", "drop_after_finish"} & set(reply.quirks) else [Event("[DONE]")]
    last_events = {
        None: [*map(Event, end), *done],
        "error": [Event({"error": reply.data.get("error", UPSTREAM_ERROR)}), *done],
        "error_event": [
            Event(reply.data.get("error", {"message": "Overloaded."}), name="error"),
            *done,
        ],
        "garbage": [Event('{"choices": [{"del'), *map(Event, end), *done],
    }
    return [*map(Event, body), *last_events.get(reply.data.get("breaks"), [])]
