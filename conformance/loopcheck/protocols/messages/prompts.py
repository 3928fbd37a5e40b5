"""What a request means, in the chat form."""

import json
from itertools import groupby
from typing import Any

from loopcheck.basics import Object, as_list, as_object
from loopcheck.messages import text_of
from loopcheck.protocols.reading import as_content

THINKING = ("thinking", "redacted_thinking")
CHOICES = {"auto": "auto", "any": "required", "none": "none"}
TRANSLATED = ("system", "tool_choice")


def settings(fields: Object) -> Object:
    """All but the messages. A field that chat completions lacks keeps its name."""
    read = {key: value for key, value in fields.items() if key not in TRANSLATED}
    if tools := as_list(fields.get("tools")):
        read["tools"] = [_tool(as_object(tool)) for tool in tools]
    if choice := as_object(fields.get("tool_choice")):
        forced = {"type": "function", "function": {"name": choice.get("name")}}
        read["tool_choice"] = CHOICES.get(str(choice.get("type")), forced)
    if "disable_parallel_tool_use" in choice:
        read["parallel_tool_calls"] = not choice["disable_parallel_tool_use"]
    if schema := answer_schema(fields):
        wanted = {"name": "answer", "schema": schema}
        read["response_format"] = {"type": "json_schema", "json_schema": wanted}
    return read


def answer_schema(fields: Object) -> Any:
    wanted = as_object(fields.get("output_config")).get("format") or fields.get("output_format")
    return as_object(wanted).get("schema")


def _tool(tool: Object) -> Object:
    """One without a schema is the server's own, and no function."""
    if "input_schema" not in tool:
        return tool
    function = {key: tool[key] for key in ("name", "description", "strict") if key in tool}
    return {"type": "function", "function": function | {"parameters": tool["input_schema"]}}


def blocks_of(turn: Any) -> list[Object]:
    content = as_object(turn).get("content")
    if isinstance(content, str):
        return [{"type": "text", "text": content}] if content else []
    return list(map(as_object, as_list(content)))


def is_from_model(turn: Any) -> bool:
    return isinstance(turn, dict) and turn.get("role") == "assistant"


def starts(turns: list[Any]) -> list[int]:
    """A step is the assistant's turn and the user's. Neighbours of one role are one turn."""
    said = list(map(is_from_model, turns))
    return [n for n in range(len(turns)) if not n or (said[n] and not said[n - 1])]


def messages_of(turns: list[Any]) -> list[tuple[int, int, Object]]:
    """One step. Each message comes with the places of its turn and of its first block."""
    said = [block for turn in turns if is_from_model(turn) for block in blocks_of(turn)]
    read = [(0, 0, reply_of(said))] if is_from_model(turns[0]) else []
    for place, turn in enumerate(turns):
        if is_from_model(turn):
            continue
        runs = groupby(
            enumerate(blocks_of(turn)), lambda pair: pair[1].get("type") == "tool_result"
        )
        for are_results, run in runs:
            blocks = dict(run)
            if are_results:
                read += [(place, number, _result(block)) for number, block in blocks.items()]
            else:
                message = {"role": turn.get("role"), "content": content_of(list(blocks.values()))}
                read.append((place, min(blocks), message))
    return read


def reply_of(blocks: list[Object]) -> Object:
    message: Object = {"role": "assistant", "content": text_of({"content": blocks}) or None}
    if thoughts := [block for block in blocks if block.get("type") in THINKING]:
        message["reasoning_content"] = "".join(str(each.get("thinking") or "") for each in thoughts)
    if calls := [_call(block) for block in blocks if block.get("type") == "tool_use"]:
        message["tool_calls"] = calls
    return message


def _call(block: Object) -> Object:
    arguments = json.dumps(block.get("input"), ensure_ascii=False)
    function = {"name": block.get("name"), "arguments": arguments}
    return {"id": block.get("id"), "type": "function", "function": function}


def _result(block: Object) -> Object:
    """It may hold images and documents, for which a tool message has no room."""
    content = block.get("content", "")
    if isinstance(content, list) and all("type" in as_object(part) for part in content):
        content = text_of(block)
    return {"role": "tool", "tool_call_id": block.get("tool_use_id"), "content": content}


def content_of(content: Any) -> Any:
    if not isinstance(content, list):
        return content
    return as_content(
        [
            {"type": "text", "text": block.get("text")} if block.get("type") == "text" else block
            for block in map(as_object, content)
        ]
    )
