"""A conversation's file: read before each turn, and one line longer after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from triloop.conversation import Conversation, Turn
from triloop.storage import journal, vector_file
from triloop.storage.lock import locked
from triloop.support import history
from triloop.support.json import Object

Save = Callable[[Object], None]


@contextmanager
def opened(conversation: Conversation, path: str | None) -> Iterator[Save]:
    """Brings the conversation up to date, and gives the function that adds a record.

    Raises BadInput if the file is damaged, in use or unwritable. With no path, nothing is kept.
    """

    def save(record: Object) -> None:
        append(record)
        if path and "paused" in record:
            journal.raise_version(path)

    if not path:
        yield lambda record: None
        return
    with locked(path):
        stored = journal.read(path, "conversation", _is_sound, vector_file.without_noted)
        _restore(conversation, stored.records)
        with journal.appending(stored) as append, _vectors(conversation, path):
            yield save


@contextmanager
def _vectors(conversation: Conversation, path: str) -> Iterator[None]:
    conversation.vectors, size = vector_file.read(path)
    kept = len(conversation.vectors)
    if not kept and [] in conversation.notes.values():
        conversation.vectors.update(vector_file.noted(path, conversation.history))
    yield
    if new := list(conversation.vectors.items())[kept:]:
        vector_file.append(path, size, new)


def record(turn: Turn, notes: Object) -> Object:
    return {"paused" if history.is_paused(turn) else "messages": turn, "notes": notes}


def _restore(conversation: Conversation, records: list[Object]) -> None:
    conversation.history = [each["messages"] for each in records if "messages" in each]
    conversation.notes, conversation.news, conversation.paused = {}, {}, []
    for each in records:
        conversation.notes |= each.get("notes", {})
        if "decisions" not in each:
            conversation.paused = each.get("paused", [])
        elif conversation.paused:
            conversation.paused[-1]["pause"]["decided"] = each["decisions"]


def _is_sound(record: Object) -> bool:
    if len(record.keys() - {"notes"}) != 1:
        return False
    if not (turn := record.get("messages") or record.get("paused")):
        return True
    return history.fault_in_turns(turn) is None and history.is_paused(turn) == ("paused" in record)
