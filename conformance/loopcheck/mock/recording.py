"""From the exchanges that passed through the proxy to a scenario that replays them."""

from itertools import groupby

from loopcheck import files, protocols
from loopcheck.basics import FIXTURES, Object, as_object
from loopcheck.history import NAME
from loopcheck.messages import calls_of, text_of
from loopcheck.transcript import Exchange

STOPS = {"length": "truncated", "content_filter": "refused"}


def scenario(exchanges: list[Exchange]) -> Object:
    """It holds questions and the server's replies: no key, no address and no tool's result."""
    turns = [_turn(list(group)) for _, group in groupby(exchanges, _questions)]
    request = exchanges[0].prompt.fields
    called = {
        call["name"]
        for turn in turns
        for reply in turn["replies"]
        for call in reply.get("calls", [])
    }
    built_in = files.parse_json(files.read_text(FIXTURES / "tools.json"))
    ours = sorted(name for name in called & built_in.keys() if built_in[name].get("idempotent"))
    hosted = {name: {"runs": "any"} for name in sorted(called - set(ours)) if NAME.fullmatch(name)}
    recorded = {
        "version": 1,
        "about": f"Recorded from the model {request.get('model')}.",
        "modes": ["stream" if request.get("stream") else "plain"],
        "tools": hosted,
    }
    for turn in turns:
        turn["config"]["tools"] = list(ours)
    return recorded | ({"anyone": True} | turns[0] if len(turns) == 1 else {"turns": turns})


def _questions(exchange: Exchange) -> list[str]:
    return exchange.prompt.user_texts


def _turn(exchanges: list[Exchange]) -> Object:
    replies = [_reply(exchange) for exchange in exchanges]
    failures = [
        len(list(run))
        for fails, run in groupby(replies, lambda reply: "finish" not in reply)
        if fails
    ]
    last, steps = replies[-1], sum("finish" in reply for reply in replies)
    if "finish" not in last:
        stop, steps, failures[-1] = "error", steps + 1, failures[-1] - 1
    else:
        stop = "max_steps" if last.get("calls") else STOPS.get(last["finish"], "answer")
    return {
        "question": ["?", *_questions(exchanges[0])][-1],
        "config": {"max_steps": steps, "retries": max([0, *failures])},
        "replies": replies,
        "expect": {"stop": stop},
    }


def _reply(exchange: Exchange) -> Object:
    """The body as it came, and what it means. One that means nothing is a failure."""
    sent = exchange.sent
    body, headers = b"".join(sent.parts).decode(errors="replace"), dict(sent.headers)
    reply: Object = {
        "status": sent.status,
        "content_type": headers.pop("Content-Type", "application/json"),
    }
    reply |= {"headers": headers} if headers else {}
    message, finish = protocols.named(exchange.protocol).assemble(body)
    calls = [as_object(call.get("function")) for call in calls_of(message)]
    if sent.status == 200 and finish and (calls or text_of(message).strip() or finish in STOPS):
        reply |= {"finish": finish, "content": text_of(message)}
        reply |= {"calls": list(map(_call, calls))} if calls else {}
    return reply | {"body": body}


def _call(function: Object) -> Object:
    arguments = files.parse_json_or_none(function.get("arguments"))
    meaning = (
        {"arguments": arguments}
        if isinstance(arguments, dict)
        else {"text": function.get("arguments")}
    )
    return {"name": str(function.get("name")), **meaning, "may_fail": True}
