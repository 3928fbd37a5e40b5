"""The bare loops: `bare.py requests` is the baseline, and `bare.py http.client` the floor.

Like the agents, each takes a question as its last argument, or jobs on standard input.
"""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

URL = os.environ["LLM_BASE_URL"] + "/chat/completions"
PARAMETERS = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOLS = [
    {"type": "function", "function": {"name": "get_current_weather", "parameters": PARAMETERS}}
]
WEATHER = {"condition": "rain", "note": "sample data, not live", "temperature_c": 12}


def on_requests() -> Callable[[Any], Any]:
    import requests

    session = requests.Session()
    return lambda body: session.post(URL, json=body).json()


def on_http_client() -> Callable[[Any], Any]:
    from http.client import HTTPConnection

    _, _, host, path = URL.split("/", 3)
    connection = HTTPConnection(host)

    def post(body: Any) -> Any:
        connection.request("POST", f"/{path}", json.dumps(body).encode())
        return json.load(connection.getresponse())

    return post


def ask(post: Callable[[Any], Any], question: str) -> Any:
    messages = [{"role": "user", "content": question}]
    while True:
        reply = post({"model": "m", "messages": messages, "tools": TOOLS})
        message = reply["choices"][0]["message"]
        messages.append(message)
        if not message.get("tool_calls"):
            return message["content"]
        for call in message["tool_calls"]:
            result = json.dumps(json.loads(call["function"]["arguments"]) | WEATHER)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})


if __name__ == "__main__":
    post = on_requests() if sys.argv[1] == "requests" else on_http_client()
    if "--batch" not in sys.argv:
        sys.exit(print(ask(post, sys.argv[-1])))
    for job in map(json.loads, sys.stdin):
        answer = ask(post, job["question"])
        print(json.dumps({"id": job["id"], "stop": "answer", "answer": answer}), flush=True)
