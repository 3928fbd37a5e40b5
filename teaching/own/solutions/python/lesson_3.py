"""An agent of your own. It needs only Python. Run: python3 agent.py "Your question" """

import json
import os
import sys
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


# The tools


def read_note(name: str) -> str:
    return (NOTES / name).read_text("utf-8")


def describe(name: str, description: str, parameters: dict[str, str]) -> Json:
    """What the model is told about a tool whose parameters are all strings."""
    properties = {key: {"type": "string", "description": text} for key, text in parameters.items()}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    return {"name": name, "description": description, "parameters": schema}


TOOLS = {
    "read_note": describe("read_note", "Read a note.", {"name": "Such as shopping.txt"}),
}
FUNCTIONS = {"read_note": read_note}


def run(call: Json) -> Json:
    """Run the tool that a call names, and return the message that answers the call."""
    function = FUNCTIONS[call["function"]["name"]]
    result = function(**json.loads(call["function"]["arguments"]))
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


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
        messages += [message, *map(run, message["tool_calls"])]
    raise NoAnswer(f"The model had no answer after {MAX_STEPS} steps.")


if __name__ == "__main__":
    try:
        print(ask(sys.argv[-1]))
    except NoAnswer as error:
        sys.exit(str(error))
