"""An agent of your own. It needs only Python. Run: python3 agent.py "Your question" """

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

Json = dict[str, Any]

BASE_URL = os.environ["LLM_BASE_URL"]
MODEL = os.environ["LLM_MODEL"]
NOTES = Path(os.getenv("NOTES_DIR", "notes"))
MAX_STEPS = 10


class NoAnswer(Exception):
    """The question will get no answer. The text says why."""


class ToolError(Exception):
    """A call failed. The text tells the model what to correct."""


# The tools


def read_note(name: str) -> str:
    try:
        return (NOTES / name).read_text("utf-8")
    except (OSError, ValueError) as error:
        raise ToolError(f"The note {name} cannot be read: {error}") from error


def describe(name: str, description: str, parameters: dict[str, str]) -> Json:
    """What the model is told about a tool whose parameters are all strings."""
    properties = {key: {"type": "string", "description": text} for key, text in parameters.items()}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    return {"name": name, "description": description, "parameters": schema}


TOOLS = {
    "read_note": describe("read_note", "Read a note.", {"name": "Such as shopping.txt"}),
}
FUNCTIONS: dict[str, Callable[..., str]] = {"read_note": read_note}


def call_tool(name: str, given: Json) -> str:
    if name not in TOOLS:
        raise ToolError(f"There is no tool {name}. The tools are: {', '.join(TOOLS)}.")
    arguments = {key: given.get(key) for key in TOOLS[name]["parameters"]["required"]}
    if not all(isinstance(value, str) for value in arguments.values()):
        raise ToolError(f"{name} takes a JSON object with these strings: {', '.join(arguments)}.")
    return FUNCTIONS[name](**arguments)


def run(call: Json) -> Json:
    """Run the tool that a call names, and return the message that answers the call."""
    try:
        result = call_tool(call["function"]["name"], json.loads(call["function"]["arguments"]))
    except ToolError as error:
        result = f"Error: {error}"
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def repair(call: Json) -> None:
    """A server refuses a conversation in which a call's arguments are not a JSON object."""
    try:
        is_object = isinstance(json.loads(call["function"]["arguments"]), dict)
    except ValueError:
        is_object = False
    if not is_object:
        call["function"]["arguments"] = "{}"


# The model


def complete(messages: list[Json]) -> Json:
    """Send the messages to the model, and return the first choice of its reply."""
    tools = [{"type": "function", "function": tool} for tool in TOOLS.values()]
    body = {"model": MODEL, "messages": messages, "tools": tools}
    headers = {"Content-Type": "application/json"}
    request = Request(f"{BASE_URL}/chat/completions", json.dumps(body).encode(), headers)
    with urlopen(request, timeout=120) as response:
        choice: Json = json.load(response)["choices"][0]
    return choice


# The agent


def ask(question: str) -> str:
    """Go round until the model answers."""
    messages: list[Json] = [{"role": "user", "content": question}]
    for step in range(1, MAX_STEPS + 1):
        choice = complete(messages)
        message = choice["message"]
        if choice["finish_reason"] == "length":
            raise NoAnswer("The reply was cut short.")
        if not message.get("tool_calls"):
            return str(message["content"])
        if step == MAX_STEPS:  # the model would never see these calls' results
            break
        for call in message["tool_calls"]:
            repair(call)
        messages += [message, *map(run, message["tool_calls"])]
    raise NoAnswer(f"The model had no answer after {MAX_STEPS} steps.")


if __name__ == "__main__":
    try:
        print(ask(sys.argv[-1]))
    except NoAnswer as error:
        sys.exit(str(error))
