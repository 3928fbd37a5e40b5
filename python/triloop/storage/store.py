"""A conversation's file: read before each turn, and one line longer after it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from triloop.conversation import Conversation, Result
from triloop.stop import BadInput
from triloop.storage import journal
from triloop.storage.lock import locked
from triloop.support import history
from triloop.support.json import Object


def around(take_turn: Callable[[], Result], conversation: Conversation, path: str) -> Result:
    """Raises BadInput, before the turn, if the file is damaged, in use or unwritable."""
    with locked(path):
        stored = journal.read(path, "conversation", _is_turn)
        conversation.history = [record["messages"] for record in stored.records]
        conversation.notes, conversation.news = {}, {}
        for record in stored.records:
            conversation.notes |= record.get("notes", {})
        with journal.appending(stored) as append:
            result = take_turn()
            try:
                append({"messages": conversation.turn, "notes": conversation.news})
            except BadInput as error:
                unsaved = {"code": "storage", "message": error.message}
                return replace(result, stop="error", answer=None, error=unsaved)
            return result


def _is_turn(record: Object) -> bool:
    messages = record["messages"]
    ends = (messages[0].get("role"), messages[-1].get("role"))
    return ends == ("user", "assistant") and history.first_fault(messages) is None
