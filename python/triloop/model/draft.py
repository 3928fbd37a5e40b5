"""What a server replied, in any protocol, made into a clean reply. Past here are no quirks."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from triloop.conversation import TOKEN_KINDS
from triloop.model import calls
from triloop.seams import Reply
from triloop.stop import Failure
from triloop.support.json import Object, as_object
from triloop.support.text import is_blank, say


@dataclass(frozen=True)
class Draft:
    """A reply in the chat form, not yet checked. `finish` is "answer", "truncated" or "refused".

    `echoed` has the keys, such as reasoning, that stay with the message and go back to the server.
    """

    content: str | None
    calls: list[Object]
    echoed: Object
    finish: str
    usage: Counter[str]


def clean(draft: Draft, history: list[Object]) -> Reply:
    """Raises Failure if the draft cannot be acted on."""
    wanted = [] if draft.finish == "refused" else draft.calls
    stored, parsed = calls.clean(wanted, history, cut=draft.finish == "truncated")
    if not stored and is_blank(draft.content or ""):
        if draft.finish == "answer":
            raise Failure("bad_reply", say("error.empty"), temporary=True, usage=draft.usage)
        return Reply(None, [], draft.finish, draft.usage)
    message = {"role": "assistant", "content": draft.content, **draft.echoed}
    message = message | {"tool_calls": stored} if stored else message
    return Reply(message, parsed, draft.finish, draft.usage)


def usage_of(reported: Any) -> Counter[str]:
    """The counts of prompt and completion tokens, where they can be believed."""
    counts = {kind: as_object(reported).get(kind) for kind in TOKEN_KINDS}
    return Counter({kind: n for kind, n in counts.items() if type(n) is int and 0 < n < 2**31})
