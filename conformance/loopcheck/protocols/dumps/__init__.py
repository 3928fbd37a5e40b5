"""A history as people keep it: as a protocol has it, or as a framework dumps it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from loopcheck import protocols
from loopcheck.basics import PROTOCOL_NAMES, Object, as_list, as_object
from loopcheck.history import check_calls
from loopcheck.protocols.dumps import langchain, vercel
from loopcheck.protocols.reading import Refusal
from loopcheck.rules import Finding

FRAMEWORKS = {"vercel": vercel.in_chat_form, "langchain": langchain.in_chat_form}
FORMATS = (*PROTOCOL_NAMES, *FRAMEWORKS)
ITEM_TYPES = ("message", "reasoning", "function_call", "function_call_output", "item_reference")
BLOCK_TYPES = ("tool_use", "tool_result", "redacted_thinking", "server_tool_use", "document")
# A document with no other keys is not a whole request, and is not held to a request's fields.
BARE_KEYS = {"messages", "input", "system", "instructions", "notes"}


@dataclass(frozen=True)
class Fault:
    """`item` is the entry of the history that is at fault, and `place` says where it stands."""

    finding: Finding
    place: str | None = None
    item: Any = None


def history_in(document: Any) -> tuple[str, list[Any]]:
    """The list's key, and the list."""
    if isinstance(document, list):
        return "messages", document
    key = "input" if "input" in as_object(document) and "messages" not in document else "messages"
    return key, as_list(as_object(document).get(key))


def format_of(document: Any) -> str | None:
    """By its shape. What only one format has counts for more than what several share."""
    key, history = history_in(document)
    fields, items = as_object(document), list(map(as_object, history))
    parts = [as_object(part) for item in items for part in as_list(item.get("content"))]
    kinds = [part.get("type") for part in parts]
    tools = list(map(as_object, as_list(fields.get("tools"))))
    if items and all(map(langchain.is_message, items)):
        return "langchain"
    if any(map(vercel.is_message, items)):
        return "vercel"
    if key == "input":
        is_text = isinstance(fields["input"], str) and "model" in fields
        return (
            "responses"
            if is_text or any(item.keys() & {"role", "type"} for item in items)
            else None
        )
    if any(item.keys() & {"tool_calls", "tool_call_id"} for item in items):
        return "chat"
    if any(item.get("type") in ITEM_TYPES and not _is_from_anthropic(item) for item in items):
        return "responses"
    if not any("role" in item and "parts" not in item for item in items):
        return "chat" if [] in (document, fields.get("messages")) else None
    if parts and not any(kinds):
        return None  # as in Bedrock's Converse, where a block's one key is its type
    if any("function" in tool for tool in tools):
        return "chat"
    if (
        "system" in fields
        or any(kind in BLOCK_TYPES for kind in kinds)
        or any(part.keys() & {"signature", "source"} for part in parts)
        or any("input_schema" in tool for tool in tools)
    ):
        return "messages"
    is_flat = isinstance(document, list) and any(k in ("input_text", "output_text") for k in kinds)
    return "responses" if is_flat else "chat"


def _is_from_anthropic(item: Object) -> bool:
    """Its replies have the type "message" too, and people append them whole."""
    return "stop_reason" in item


def faults(document: Any, name: str) -> Iterator[Fault]:
    """Why a service would reject it, if it is in the format of this name."""
    key, history = history_in(document)
    key = "input" if name == "responses" else key
    found = _in_a_dump(history, name) if name in FRAMEWORKS else _in_a_request(document, name)
    for finding, place in (pair for pair in found if pair[0].level == "MUST"):
        if place is None or place >= len(history):
            yield Fault(finding)
        else:
            yield Fault(finding, f"{key}[{place}]", history[place])


def _in_a_dump(history: list[Any], name: str) -> Iterator[tuple[Finding, int | None]]:
    entries = FRAMEWORKS[name](list(map(as_object, history)))
    converted = [(place, message) for place, entry in enumerate(entries) for message in entry]
    for finding in check_calls([message for _, message in converted]):
        yield finding, converted[finding.message or 0][0]


def _in_a_request(document: Any, name: str) -> Iterator[tuple[Finding, int | None]]:
    """A bare history needs no model: a list, a line of training data, or a stored turn."""
    if isinstance(document, list):
        document = {"input" if name == "responses" else "messages": document}
    if isinstance(document, dict) and document.keys() <= BARE_KEYS:
        document = document | {"model": "any"} | ({"max_tokens": 1} if name == "messages" else {})
    onlooker = protocols.named(name, is_service=False)
    for finding in onlooker.check(document, onlooker.read(document)):
        yield finding, Refusal.of(finding).place
