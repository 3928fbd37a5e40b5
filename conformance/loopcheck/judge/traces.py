"""Reading an agent's trace back into turns, and into the very requests that it sent."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from loopcheck.basics import Object

REASONING = ("reasoning_content", "reasoning", "reasoning_details")


@dataclass
class Step:
    """One request, and the events that followed it. `attempts` are the bodies that went out."""

    purpose: str
    request: Object
    left_out: int = 0
    attempts: list[Object] = field(default_factory=list)
    events: list[Object] = field(default_factory=list)


@dataclass
class TracedTurn:
    start: Object
    messages: list[Object] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    end: Object | None = None


def turns(events: Iterable[Object]) -> list[TracedTurn]:
    """The lines of many conversations may be mixed. Raises LookupError if some are missing."""
    found: list[TracedTurn] = []
    histories: dict[str, list[list[Object]]] = defaultdict(list)
    current: dict[str, TracedTurn] = {}
    for event in events:
        name = event.get("conversation", "")
        history = histories[name]
        match event["event"]:
            case "start":
                pass
            case "history":
                history[:] = event["turns"]
            case "turn":
                if len(history) < (number := int(event["turn"])):
                    raise LookupError(f"the turns before turn {number + 1} of {name}")
                found.append(TracedTurn(event))
                current[name], history[number:] = found[-1], [found[-1].messages]
            case "request":
                current[name].steps.append(_step(event, history))
            case "end":
                current[name].end = event
            case _:
                _follow(current[name], event)
    return found


def _step(event: Object, history: list[list[Object]]) -> Step:
    body, window = event["body"], event.get("window")
    if not window:
        return Step(event["purpose"], body)
    *earlier, (question, *later) = history[int(window["first_turn"]) :]
    if window["drop_tool_steps"]:
        earlier = [[turn[0], turn[-1]] for turn in earlier]
    starts = [n for n, message in enumerate(later) if message["role"] == "assistant"] or [0]
    kept = [message for turn in earlier for message in turn]
    kept += [question, *later[starts[int(window["skipped_steps"])] :]]
    left_out = sum(map(len, history)) - len(kept)
    return Step("step", body | {"messages": body["messages"] + kept}, left_out)


def _follow(turn: TracedTurn, event: Object) -> None:
    if event["event"] == "message":
        turn.messages.append(event["message"])
    if not turn.steps:
        return
    step = turn.steps[-1]
    step.events.append(event)
    if event.get("without_reasoning"):
        messages = [
            {k: v for k, v in each.items() if k not in REASONING}
            for each in step.request["messages"]
        ]
        step.request = step.request | {"messages": messages}
    if event["event"] == "reply" and not event.get("cached"):
        step.attempts.append(step.request)
