"""A step that needs a person's yes can wait for it, even while no process is running.

The last message of a paused turn has the key "pause", which holds all that it takes to go on.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from triloop.conversation import TOKEN_KINDS, Conversation, Turn
from triloop.seams import Call, Complete, Reply
from triloop.stop import BadInput
from triloop.support import json
from triloop.support.json import Object
from triloop.support.text import say


@dataclass
class Pausing:
    """Wraps `complete`. `pending` picks the calls of a step that need a decision."""

    complete: Complete
    pending: Callable[[list[Call], bool], list[Object]]
    max_steps: int

    def __call__(self, conversation: Conversation) -> Reply:
        reply = self.complete(conversation)
        pending = self.pending(reply.calls, conversation.steps + 1 >= self.max_steps)
        if not (pending and reply.message):
            return reply
        spent = conversation.usage + reply.usage
        pause = {
            "pending": pending,
            "broken": [call.id for call in reply.calls if call not in _calls(reply.message)],
            "usage": {kind: spent[kind] for kind in TOKEN_KINDS},
        }
        return replace(reply, message=reply.message | {"pause": pause}, calls=[], finish="paused")


def decided_calls(paused: Turn, decisions: Mapping[str, bool]) -> list[Call]:
    """All the calls of the paused step. Raises BadInput unless the pending ones are decided."""
    pause = paused[-1]["pause"] if paused else {}
    if not pause or "decided" in pause:
        raise BadInput(say("pause.nothing"))
    ids = [call["id"] for call in pause["pending"]]
    if set(decisions) != set(ids) or any(type(yes) is not bool for yes in decisions.values()):
        raise BadInput(say("pause.decisions", ids=", ".join(ids)))
    return [
        replace(call, arguments=None)
        if call.id in pause["broken"]
        else replace(call, approved=decisions.get(call.id))
        for call in _calls(paused[-1])
    ]


def reopen(conversation: Conversation) -> None:
    """The paused turn is the one under way again."""
    paused, conversation.paused = conversation.paused, []
    conversation.begin()
    conversation.turn = _unmarked(paused)
    conversation.steps = sum(message["role"] == "assistant" for message in paused)
    conversation.usage.update(paused[-1]["pause"]["usage"])


def abandoned(paused: Turn) -> Turn:
    """The turn, finished without running anything."""
    pause = paused[-1]["pause"]
    # A pause that was decided is still here only if its resumer died.
    decisions = pause.get("decided") or {call["id"]: False for call in pause["pending"]}
    otherwise = "tool.interrupted" if "decided" in pause else "tool.step_not_run"

    def answer(call: Call) -> Object:
        error = say("tool.not_approved" if decisions.get(call.id) is False else otherwise)
        return {"role": "tool", "tool_call_id": call.id, "content": json.encode({"error": error})}

    closing = {"role": "assistant", "content": say("stop.paused")}
    return [*_unmarked(paused), *map(answer, _calls(paused[-1])), closing]


def _unmarked(paused: Turn) -> Turn:
    return [*paused[:-1], json.without(paused[-1], "pause")]


def _calls(message: Object) -> list[Call]:
    return [
        Call(call["id"], call["function"]["name"], json.decode(call["function"]["arguments"]))
        for call in message["tool_calls"]
    ]
