"""LangChain's messages, as `messages_to_dict`, `dumpd` and `model_dump` give them."""

import json

from loopcheck.basics import Object, as_list, as_object

ROLES = {"system": "system", "human": "user", "ai": "assistant", "tool": "tool"}
OTHERS = ("chat", "function", "remove")


def is_message(item: Object) -> bool:
    is_chat_form = "role" in item and item.get("type") != "chat"
    return _kind(item) in (*ROLES, *OTHERS) and not is_chat_form and item.get("function") is None


def in_chat_form(history: list[Object]) -> list[list[Object]]:
    """The messages that each entry stands for."""
    return list(map(_messages, history))


def _messages(item: Object) -> list[Object]:
    """LangChain sends a call whose arguments it could not parse too, so that needs its result."""
    kind, fields = _kind(item), as_object(item.get("kwargs") or item.get("data")) or item
    if kind == "remove":
        return []
    message = {"role": ROLES.get(kind, fields.get("role")), "content": fields.get("content")}
    if kind == "tool":
        # Its integrations spell out a result that is a list.
        text = (
            json.dumps(message["content"])
            if isinstance(message["content"], list)
            else message["content"]
        )
        return [message | {"content": text, "tool_call_id": fields.get("tool_call_id")}]
    calls = [
        *(_call(call, json.dumps(call.get("args"))) for call in _objects(fields, "tool_calls")),
        *(_call(call, call.get("args")) for call in _objects(fields, "invalid_tool_calls")),
    ] or as_object(fields.get("additional_kwargs")).get("tool_calls")
    return [message | ({"tool_calls": calls} if calls else {})]


def _kind(item: Object) -> str:
    """Both "ai" and the names of its classes, such as AIMessageChunk, give "ai"."""
    is_serialized = item.get("lc") == 1 and as_list(item.get("id"))
    name = item["id"][-1] if is_serialized else item.get("type")
    return str(name).removesuffix("Chunk").removesuffix("Message").lower()


def _objects(fields: Object, key: str) -> list[Object]:
    return list(map(as_object, as_list(fields.get(key))))


def _call(call: Object, arguments: object) -> Object:
    return {"id": call.get("id"), "function": {"name": call.get("name"), "arguments": arguments}}
