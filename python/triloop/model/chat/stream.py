"""A streamed reply: its text is shown as it comes, and nothing counts until it is whole."""

from __future__ import annotations

from collections.abc import Iterable

from triloop.model.chat import fragments
from triloop.model.chat.completion import choices_of, text_of
from triloop.model.events import DONE, forgiving_once
from triloop.model.protocol import Show
from triloop.support.json import Object, as_object, as_string


def assemble(chunks: Iterable[Object], show: Show) -> Object | None:
    """The completion that the server would have sent without streaming, unless it was cut."""
    deltas, finish, usage = [], "", Object()
    with forgiving_once(lambda: finish):
        for chunk in chunks:
            if chunk["type"] == DONE:
                finish = finish or "stop"
                break
            usage = as_object(chunk.get("usage")) or usage
            for choice in choices_of(chunk):
                finish = as_string(choice.get("finish_reason")) or finish
                deltas.append(delta := as_object(choice.get("delta")))
                show(text_of(delta.get("content")) or "")
    if not finish:
        return None
    choice = {"message": fragments.merge(deltas), "finish_reason": finish}
    return {"choices": [choice], "usage": usage}
