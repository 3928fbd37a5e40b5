"""What a real server's response says, for a recording of it."""

from loopcheck.basics import Object, as_list, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.protocols.delivery import payloads
from loopcheck.protocols.messages.prompts import reply_of
from loopcheck.protocols.messages.responses import STOP_REASONS

FINISHES = {reason: finish for finish, reason in STOP_REASONS.items()} | {
    "stop_sequence": "stop",
    "model_context_window_exceeded": "length",
}


def assemble(text: str) -> tuple[Object, str | None]:
    """The message, and the finish reason, which is None if the response failed or was cut."""
    whole = message_in(text)
    blocks = list(map(as_object, as_list(whole.get("content"))))
    message = reply_of(blocks)
    uses = [block for block in blocks if block.get("type") == "tool_use"]
    for call, block in zip(message.get("tool_calls", []), uses, strict=True):
        if isinstance(block.get("input"), str):
            call["function"]["arguments"] = block["input"]
    reason = whole.get("stop_reason")
    return message, FINISHES.get(reason, reason) if isinstance(reason, str) else None


def message_in(text: str) -> Object:
    """A call's fragments that are no JSON object stay a text."""
    return as_object(parse_json_or_none(text.removeprefix("\ufeff"))) or _joined(payloads(text))


def _joined(events: list[Object]) -> Object:
    """A delta belongs to the block that was last started with its index."""
    blocks: list[Object] = []
    by_index: dict[str, Object] = {}
    name = reason = None
    for event in events:
        kind, index, delta = event.get("type"), str(event.get("index")), event.get("delta")
        if kind == "message_start":
            name = as_object(event.get("message")).get("id")
        elif kind == "content_block_start":
            by_index[index] = as_object(event.get("content_block"))
            blocks.append(by_index[index])
        elif kind == "content_block_delta" and (block := by_index.get(index)):
            for key in as_object(delta).keys() & {"text", "thinking", "signature", "partial_json"}:
                block[key] = f"{block.get(key) or ''}{as_object(delta)[key] or ''}"
        elif kind in ("message_delta", "error"):
            reason = as_object(delta).get("stop_reason")
    for block in blocks:
        if fragments := block.pop("partial_json", ""):
            parsed = parse_json_or_none(fragments)
            block["input"] = parsed if isinstance(parsed, dict) else fragments
        elif block.get("type") == "tool_use":
            block.setdefault("input", {})
    return {"id": name, "content": blocks, "stop_reason": reason}
