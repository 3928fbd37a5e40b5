"""A streamed reply: its text is shown as it comes, and nothing counts until it is whole."""

from __future__ import annotations

from collections.abc import Iterable

from triloop.model.chat import fragments
from triloop.model.chat.completion import Unusable, first_choice, text_of
from triloop.seams import Emit
from triloop.stop import Failure
from triloop.support import json
from triloop.support.json import Object, as_object, as_string
from triloop.support.sse import Event
from triloop.support.text import say


def assemble(events: Iterable[Event], emit: Emit) -> Object:
    """The completion that the server would have sent without streaming."""
    deltas, finish, usage = [], "", Object()
    try:
        for event in events:
            if event.data == "[DONE]":
                finish = finish or "stop"
                break
            chunk = _chunk(event)
            choice = first_choice(chunk)
            finish = as_string(choice.get("finish_reason")) or finish
            usage = as_object(chunk.get("usage")) or usage
            deltas.append(delta := as_object(choice.get("delta")))
            if text := text_of(delta.get("content")):
                emit({"event": "text", "text": text})
    except Failure as failure:
        # Once the reply has finished, a lost connection costs only the usage.
        if not (finish and failure.temporary):
            raise
    if not finish:
        raise Failure("bad_reply", say("error.stream_cut"), temporary=True)
    choice = {"message": fragments.merge(deltas), "finish_reason": finish}
    return {"choices": [choice], "usage": usage}


def _chunk(event: Event) -> Object:
    chunk = json.decode_or_none(event.data)
    if event.name == "error" or not isinstance(chunk, dict):
        raise Unusable(event.data)
    return chunk
