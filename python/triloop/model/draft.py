"""What a server replied, in any protocol, made into a clean reply. Past here are no quirks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from triloop.conversation import TOKEN_KINDS
from triloop.model import calls
from triloop.seams import Reply
from triloop.stop import Failure
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object, as_object, as_string
from triloop.support.text import excerpt, is_blank, say


@dataclass(frozen=True)
class Draft:
    """A reply in the chat form, not yet checked. `finish` is "answer", "truncated" or "refused".

    `echoed` has the keys, such as reasoning, that stay with the message and go back to the server.
    `parts` are the reply in its protocol's own form, if there are thoughts among them.
    """

    content: str | None
    calls: list[Object]
    echoed: Object
    finish: str
    usage: Counter[str]
    parts: Sequence[Object] = ()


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


def finish_of(given: Any, usage: Counter[str]) -> str:
    """Go by the words in a finish reason, as every server has its own. Raises Failure."""
    reason = as_string(given).lower()
    meanings = (finish for finish, words in PROVIDERS["finish_reasons"] if re.search(words, reason))
    finish: str = next(meanings, "answer")
    if finish in ("answer", "truncated", "refused"):
        return finish
    code = "context_overflow" if finish == "overflow" else "bad_reply"
    message = say("error.finish_reason", reason=excerpt(reason))
    raise Failure(code, message, temporary=finish == "interrupted", usage=usage)


def check_parts(parts: list[Object], known: Container[str], usage: Counter[str]) -> None:
    """Raises Failure for an image, a server's own tool or the like, rather than drop it."""
    for kind in (as_string(part.get("type")) for part in parts):
        if kind and kind not in known:
            raise Failure("unsupported_part", say("error.part", kind=excerpt(kind)), usage=usage)


def usage_of(
    reported: Any,
    prompt: Sequence[str] = ("prompt_tokens",),
    completion: Sequence[str] = ("completion_tokens",),
) -> Counter[str]:
    """Each kind of token is the sum of the counts with these names, where they can be believed."""

    def total(names: Sequence[str]) -> int:
        counts = map(as_object(reported).get, names)
        return sum(n for n in counts if type(n) is int and 0 < n < 2**31)

    return +Counter(dict(zip(TOKEN_KINDS, map(total, (prompt, completion)))))
