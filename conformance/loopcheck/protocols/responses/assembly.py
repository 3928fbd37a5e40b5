"""What a real server's response says, for a recording of it."""

from loopcheck.basics import Object, as_list, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.protocols.delivery import payloads
from loopcheck.protocols.responses.prompts import reply_of
from loopcheck.protocols.responses.store import Store

LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed", "response.done")


def assemble(text: str) -> tuple[Object, str | None]:
    """The message, and the finish reason, which is None if the response failed or was cut."""
    response = response_in(text)
    message = reply_of(list(map(as_object, as_list(response.get("output")))), Store())
    if response.get("status") == "incomplete":
        reason = as_object(response.get("incomplete_details")).get("reason")
        return message, "content_filter" if reason == "content_filter" else "length"
    if response.get("status") != "completed":
        return message, None
    return message, "tool_calls" if "tool_calls" in message else "stop"


def response_in(text: str) -> Object:
    """Some streams have the items only in their last event, and some only before it."""
    if isinstance(whole := parse_json_or_none(text.removeprefix("\ufeff")), dict):
        return whole
    response: Object = {}
    done: list[object] = []
    for event in payloads(text):
        if event.get("type") in LAST_EVENTS:
            response = as_object(event.get("response"))
        elif event.get("type") == "response.output_item.done" and event.get("item") not in done:
            done.append(event.get("item"))
    return response | {"output": response.get("output") or done}
