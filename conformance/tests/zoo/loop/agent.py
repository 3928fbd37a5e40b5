"""A sound tool-calling loop. It answers its argument, or else each line of standard input."""

import sys

import model
import tools

SYSTEM = {"role": "system", "content": "You help people to dress for the weather."}
MAX_STEPS = 25


def turn(history, question):
    history.append({"role": "user", "content": question})
    for _step in range(MAX_STEPS):
        request = {"messages": [SYSTEM, *history], "tools": tools.OFFERED}
        reply = model.complete(request)
        history.append(reply)
        calls = reply.get("tool_calls", [])
        if not calls:
            return reply["content"]
        results = [tools.run(call) for call in calls]
        for call, result in zip(calls, results, strict=False):
            history.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    raise model.NoAnswer("The step limit is reached.")


def main():
    """The exit status is that of the last turn."""
    history, status = [], 0
    for question in sys.argv[1:] or (line.rstrip("\n") for line in sys.stdin):
        try:
            answer = turn(history, question)
            print(answer, flush=True)
            status = 0
        except model.NoAnswer as error:
            print(f"No answer: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
