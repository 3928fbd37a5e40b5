"""A scripted reply as a message, or as an error."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from loopcheck.basics import Object, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.protocols.portable import scripted_error
from loopcheck.scenarios.script import Call, Reply

STOP_REASONS = {
    "stop": "end_turn",
    "tool_calls": "tool_use",
    "length": "max_tokens",
    "content_filter": "refusal",
}
ERROR_TYPES = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
}
# An error has no code here. What these say, its status or its words say instead.
KNOWN_CODES = (
    None, "context_length_exceeded", "insufficient_quota", "invalid_api_key", "model_not_found",
    "rate_limit_exceeded", "server_error",
)  # fmt: skip
TOO_LONG = "prompt is too long: 200001 tokens > 200000 maximum"
NO_CREDIT = "Your credit balance is too low to access the Anthropic API."


def whole(reply: Reply, request: Object, serial: int, sign: Callable[[str], str]) -> Object:
    finish = "content_filter" if reply.message["refusal"] else reply.finish
    return {
        "id": f"msg_{serial}",
        "type": "message",
        "role": "assistant",
        "model": str(request.get("model")),
        "content": list(_blocks(reply, sign)),
        "stop_reason": STOP_REASONS.get(str(finish), finish),
        "stop_sequence": None,
    } | ({"usage": _usage(reply.usage)} if reply.usage else {})


def _blocks(reply: Reply, sign: Callable[[str], str]) -> Iterator[Object]:
    message = reply.message
    if (thought := message.get("reasoning_content")) is not None:
        if "redacted_thinking" in reply.quirks:
            yield {"type": "redacted_thinking", "data": sign("")}
        else:
            yield {"type": "thinking", "thinking": thought, "signature": sign(str(thought))}
    if message["content"] is not None or message["refusal"]:
        yield {"type": "text", "text": message["refusal"] or reply.text}
    for call in reply.calls:
        given = call.sent | call.sent["function"]
        head = {key: given[key] for key in ("id", "name") if key in given}
        yield {"type": "tool_use", **head, "input": input_of(call) or {}}


def input_of(call: Call) -> Object | None:
    """None for arguments that are no JSON object, which only a stream can carry."""
    arguments = call.sent["function"].get("arguments")
    parsed = parse_json_or_none(arguments) if isinstance(arguments, str) else arguments
    return parsed if isinstance(parsed, dict) else None


def _usage(usage: Object) -> Object:
    """`input_tokens` leaves out what was read from the cache or written to it."""
    cache, prompt = as_object(usage.get("prompt_tokens_details")), usage.get("prompt_tokens")
    read, written = cache.get("cached_tokens") or 0, cache.get("cache_write_tokens") or 0
    return {
        "input_tokens": (prompt or 0) - read - written if read or written else prompt,
        "cache_creation_input_tokens": written,
        "cache_read_input_tokens": read,
        "output_tokens": usage.get("completion_tokens"),
    }


def error(kind: str, message: str) -> Object:
    return {"type": "error", "error": {"type": kind, "message": message}, "request_id": "req_mock"}


def failure(reply: Reply) -> Reply:
    """A raw reply. An error in OpenAI's shape becomes the one that the service has for it."""
    scripted = scripted_error(reply)
    return reply if scripted is None else _failing(reply, reply.status, scripted)


def broken(reply: Reply) -> Reply:
    """The failure that a reply `breaks` with. Outside a stream, it has a status of its own."""
    is_overload = reply.data["breaks"] == "error_event"
    scripted = reply.data.get("error", {"message": "Overloaded" if is_overload else "Server error"})
    statuses = {kind: status for status, kind in ERROR_TYPES.items()}
    statuses |= {"invalid_request_error": 400, "rate_limit_exceeded": 429}
    named = statuses.get(scripted.get("type") or scripted.get("code"))
    return _failing(reply, named or (529 if is_overload else 500), scripted)


def _failing(reply: Reply, status: int, scripted: Object) -> Reply:
    words = scripted.get("message", "The request failed.")
    if scripted.get("code") == "context_length_exceeded":
        status, words = 400, TOO_LONG
    elif "insufficient_quota" in (scripted.get("code"), scripted.get("type")):
        status, words = 400, f"{NO_CREDIT} {words}"
    kind = ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
    return replace(reply, data=reply.data | {"status": status, "body": error(kind, words)})
