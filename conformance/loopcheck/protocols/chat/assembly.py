"""What a real server's response says, for a recording of it."""

from collections import defaultdict

from loopcheck.basics import Object, as_list, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.messages import text_of


def assemble(response: str) -> tuple[Object, str | None]:
    """The message, and the finish reason, which is None if a stream was cut."""
    if response.lstrip().startswith("{"):
        choice = _first_choice(response)
        message = as_object(choice.get("message")) | {"role": "assistant"}
        return message, choice.get("finish_reason") or "stop"
    choices = [_first_choice(line[5:]) for line in response.split("\n") if line.startswith("data:")]
    deltas = [as_object(choice.get("delta")) for choice in choices]
    reasons = [choice["finish_reason"] for choice in choices if choice.get("finish_reason")]
    message = {
        "role": "assistant",
        "content": "".join(map(text_of, deltas)),
        "tool_calls": _calls(deltas),
    }
    return message, next(reversed(reasons), "stop" if "[DONE]" in response else None)


def _first_choice(text: str) -> Object:
    choices = as_list(as_object(parse_json_or_none(text)).get("choices"))
    return as_object(next(iter(choices), None))


def _calls(deltas: list[Object]) -> list[Object]:
    """A fragment belongs to the call with its index, until a new id opens another there."""
    functions: dict[object, Object] = defaultdict(lambda: {"name": "", "arguments": ""})
    ids: dict[object, object] = {}
    fragments = [as_object(each) for delta in deltas for each in as_list(delta.get("tool_calls"))]
    for fragment in fragments:
        index, piece = fragment.get("index"), as_object(fragment.get("function"))
        ids[index] = fragment.get("id") or ids.get(index)
        function = functions[index, ids[index]]
        function["name"] = function["name"] or piece.get("name")
        function["arguments"] += str(piece.get("arguments") or "")
    return [{"function": function} for function in functions.values()]
