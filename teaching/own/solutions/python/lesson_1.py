"""An agent of your own. It needs only Python. Run: python3 agent.py "Your question" """

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

Json = dict[str, Any]

BASE_URL = os.environ["LLM_BASE_URL"]
MODEL = os.environ["LLM_MODEL"]


def complete(messages: list[Json]) -> Json:
    """Send the messages to the model, and return the first choice of its reply."""
    body = {"model": MODEL, "messages": messages}
    headers = {"Content-Type": "application/json"}
    request = Request(f"{BASE_URL}/chat/completions", json.dumps(body).encode(), headers)
    with urlopen(request, timeout=120) as response:
        choice: Json = json.load(response)["choices"][0]
    return choice


def ask(question: str) -> str:
    choice = complete([{"role": "user", "content": question}])
    return str(choice["message"]["content"])


if __name__ == "__main__":
    print(ask(sys.argv[-1]))
