"""A streamed reply, put together as if it had come in one piece."""

import json
import re


def events(text):
    """The name and the data of each server-sent event."""
    for block in re.sub("\r\n?", "\n", text).split("\n\n"):
        fields = [line.partition(":")[::2] for line in block.split("\n")]
        data = "\n".join(value for key, value in fields if key == "data").strip()
        if data:
            yield dict(fields).get("event", "").strip(), data


def assemble(text):
    """Raises ValueError unless the stream is whole."""
    message, finish, latest = {"tool_calls": []}, None, {}
    for name, data in events(text):
        if data == "[DONE]":
            finish = finish or "stop"
            break
        chunk = json.loads(data)
        if name == "error" or "error" in chunk:
            raise ValueError("an error took the place of the rest")
        for choice in chunk.get("choices") or []:
            finish = choice.get("finish_reason") or finish
            add_delta(message, choice.get("delta") or {}, latest)
    if not finish:
        raise ValueError("the stream was cut")
    return {"choices": [{"message": message, "finish_reason": finish}]}


def add_delta(message, delta, latest):
    for key in ("content", "reasoning_content"):
        if (piece := delta.get(key)) is not None:
            message[key] = message[key] + piece if message.get(key) else piece
    for block in delta.get("reasoning_details") or []:
        add_reasoning(message.setdefault("reasoning_details", []), block)
    for fragment in delta.get("tool_calls") or []:
        add_fragment(message["tool_calls"], fragment, latest)


def add_reasoning(blocks, block):
    if blocks and blocks[-1]["type"] == block["type"] == "reasoning.text":
        blocks[-1] |= block | {"text": blocks[-1]["text"] + block.get("text", "")}
    else:
        blocks.append(block)


def add_fragment(calls, fragment, latest):
    """`latest` holds the call that was last opened at each index."""
    index, piece = fragment.get("index"), fragment.get("function") or {}
    if opens_a_call(fragment, latest.get(index)):
        latest[index] = fragment | {"function": {"name": "", "arguments": ""}}
        calls.append(latest[index])
    function = latest[index]["function"]
    if piece.get("name") != function["name"]:
        function["name"] += piece.get("name") or ""
    arguments = piece.get("arguments") or ""
    function["arguments"] += arguments if isinstance(arguments, str) else json.dumps(arguments)


def opens_a_call(fragment, call):
    if call is None:
        return True
    if fragment.get("id"):
        return fragment["id"] != call.get("id")
    return "index" not in fragment and bool(fragment["function"].get("name"))
