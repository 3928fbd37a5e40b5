"""A streamed reply: its text is shown as it comes, and nothing counts until it is whole."""

from __future__ import annotations

from collections.abc import Iterable

from triloop.model.chat import fragments
from triloop.model.chat.completion import first_choice, text_of
from triloop.model.protocol import Show, Unusable
from triloop.stop import Failure
from triloop.support import json
from triloop.support.json import Object, as_object, as_string
from triloop.support.sse import Event


def assemble(events: Iterable[Event], show: Show) -> Object | None:
    """The completion that the server would have sent without streaming, unless it was cut."""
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
                show(text)
    except Failure as failure:
        # Once the reply has finished, a lost connection costs only the usage.
        if not (finish and failure.temporary):
            raise
    if not finish:
        return None
    choice = {"message": fragments.merge(deltas), "finish_reason": finish}
    return {"choices": [choice], "usage": usage}


def _chunk(event: Event) -> Object:
    chunk = json.decode_or_none(event.data)
    if event.name == "error" or not isinstance(chunk, dict):
        raise Unusable(event.data)
    return chunk
