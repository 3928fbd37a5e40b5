"""The mock's behaviour when it has no script: call the first tool on offer, then answer."""

from itertools import takewhile
from typing import Any

from loopcheck.basics import Object, as_list, as_object
from loopcheck.messages import text_of
from loopcheck.mock.session import Session
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Prompt

SAMPLES = {"string": "Paris", "integer": 1, "number": 1, "boolean": True, "array": [], "null": None}


class OpenSession(Session):
    def next_reply(self, prompt: Prompt) -> Reply:
        return (
            self.script.pop(0)
            if self.script
            else Reply.read(improvise(prompt.fields), len(prompt.messages))
        )


def improvise(request: Object) -> Object:
    messages = request["messages"]
    if results := list(takewhile(lambda message: message["role"] == "tool", reversed(messages))):
        return {"content": "The tool said: " + " ".join(map(text_of, reversed(results)))}
    functions = [tool["function"] for tool in as_list(request.get("tools")) if "function" in tool]
    if not functions or request.get("tool_choice") == "none":
        return {"content": f"You said: {text_of(messages[-1])}"}
    named = as_object(as_object(request.get("tool_choice")).get("function")).get("name")
    function = next((each for each in functions if each["name"] == named), functions[0])
    arguments = as_object(sample({"type": "object"} | function.get("parameters", {})))
    return {"calls": [{"name": function["name"], "arguments": arguments}]}


def sample(schema: Object) -> Any:
    """A value that a simple schema allows."""
    for choices in (schema.get("enum"), schema.get("examples")):
        if as_list(choices):
            return as_list(choices)[0]
    kind = (as_list(schema.get("type")) or [schema.get("type", "string")])[0]
    if kind == "object":
        parts = as_object(schema.get("properties"))
        return {key: sample(as_object(parts.get(key))) for key in as_list(schema.get("required"))}
    return schema.get("default", schema.get("minimum", SAMPLES.get(kind)))
