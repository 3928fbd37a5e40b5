"""From the exchanges that passed through the proxy to a scenario that replays them."""

from collections import defaultdict
from itertools import groupby

from loopcheck import files
from loopcheck.basics import FIXTURES, Object, as_list, as_object
from loopcheck.history import NAME, calls_of, text_of
from loopcheck.session import Exchange

STOPS = {"length": "truncated", "content_filter": "refused"}


def scenario(exchanges: list[Exchange]) -> Object:
    """It holds questions and the server's replies: no key, no address and no tool's result."""
    turns = [_turn(list(group)) for _, group in groupby(exchanges, _questions)]
    request = as_object(exchanges[0].request)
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
    return [text_of(message) for message in exchange.messages if message.get("role") == "user"]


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
    message, finish = _whole(body) if body.lstrip().startswith("{") else _streamed(body)
    calls = [as_object(call.get("function")) for call in calls_of(message | {"role": "assistant"})]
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


def _first_choice(text: str) -> Object:
    return as_object(
        next(iter(as_list(as_object(files.parse_json_or_none(text)).get("choices"))), None)
    )


def _whole(body: str) -> tuple[Object, str | None]:
    choice = _first_choice(body)
    return as_object(choice.get("message")), choice.get("finish_reason") or "stop"


def _streamed(body: str) -> tuple[Object, str | None]:
    choices = [_first_choice(line[5:]) for line in body.split("\n") if line.startswith("data:")]
    deltas = [as_object(choice.get("delta")) for choice in choices]
    calls: dict[object, Object] = defaultdict(lambda: {"name": "", "arguments": ""})
    ids: dict[object, object] = {}
    for fragment in (
        as_object(each) for delta in deltas for each in as_list(delta.get("tool_calls"))
    ):
        index, function = fragment.get("index"), as_object(fragment.get("function"))
        ids[index] = fragment.get("id") or ids.get(index)
        call = calls[index, ids[index]]
        call["name"] = call["name"] or function.get("name")
        call["arguments"] += str(function.get("arguments") or "")
    reasons = [choice["finish_reason"] for choice in choices if choice.get("finish_reason")]
    message = {
        "content": "".join(map(text_of, deltas)),
        "tool_calls": [{"function": each} for each in calls.values()],
    }
    return message, next(reversed(reasons), "stop" if "[DONE]" in body else None)
