"""The lines of a trace, made by hand."""

import json

HEADER = {"event": "start", "format": "triloop-trace", "version": 1, "id": "t"}
WHO = {"at": "2026-01-01T00:00:00.000Z", "conversation": "c", "user": "ann", "role": None}


def event(kind, **fields):
    return {"event": kind, **WHO, **fields}


def step(*errors, **window):
    """It has a call for each of `errors`, None for one that works. The last call ends first."""
    function = {"name": "look", "arguments": "{}"}
    ids = [f"c{n}" for n in range(len(errors))]
    calls = [{"id": each, "type": "function", "function": function} for each in ids]
    said = {"content": None, "tool_calls": calls} if calls else {"content": "Done."}
    runs = [
        event("tool", id=each, name="look", ms=1, **({"error": error} if error else {}))
        for each, error in zip(ids, errors, strict=True)
    ]
    return [
        event(
            "request",
            purpose="step",
            body={"messages": [{"role": "system", "content": "Be brief."}]},
            window={"first_turn": 0, "skipped_steps": 0, "drop_tool_steps": False} | window,
        ),
        event("reply", finish="answer", usage={}, ms=1),
        event("message", message={"role": "assistant", **said}),
        *reversed(runs),
        *(event("message", message={"role": "tool", "tool_call_id": n, "content": n}) for n in ids),
    ]


def turn(number, question, *steps):
    return [
        event("turn", turn=number),
        event("message", message={"role": "user", "content": question}),
        *(each for events in steps for each in events),
        event("end", stop="answer", steps=len(steps), usage={"prompt_tokens": 0}, ms=5),
    ]


def saved(events):
    return "".join(f"{json.dumps(each)}\n" for each in events).encode()
