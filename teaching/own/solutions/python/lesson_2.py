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
    messages = [{"role": "user", "content": question}]
    message = complete(messages)["message"]
    if calls := message.get("tool_calls"):
        message = complete([*messages, message, *map(run, calls)])["message"]
    return str(message["content"])


if __name__ == "__main__":
    print(ask(sys.argv[-1]))
