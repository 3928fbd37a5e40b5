"""Somebody's agent. It answers its argument, or else each line of standard input."""

import json
import os
import sys
from urllib.request import Request, urlopen

PRINTS = os.getenv("PRINTS", "{text}")
NAMES = ("get_current_weather", "final_answer")
TOOLS = [{"type": "function", "function": {"name": name}} for name in NAMES]
messages = []


def complete(**body):
    body |= {"model": os.environ["LLM_MODEL"]}
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    with urlopen(Request(url, json.dumps(body).encode())) as response:
        return json.load(response)["choices"][0]["message"]


def turn(question):
    messages.append({"role": "user", "content": question})
    while True:
        messages.append(reply := complete(messages=messages, tools=TOOLS))
        if not reply.get("tool_calls"):
            return reply["content"]
        for call in reply["tool_calls"]:
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": "Rain."})
            if call["function"]["name"] == "final_answer":
                return json.loads(call["function"]["arguments"])["answer"]


for question in sys.argv[1:] or sys.stdin:
    answer = turn(question.strip())
    print(PRINTS.format(text=answer, json=json.dumps({"answer": answer})))
    if os.getenv("TITLE"):
        complete(messages=[{"role": "user", "content": f"A title for: {question}"}])
