"""From whatever a server sent to a clean reply. Past here, no provider has quirks."""

from __future__ import annotations

from collections import Counter
from typing import Any

from triloop.conversation import TOKEN_KINDS
from triloop.model import calls
from triloop.seams import Reply
from triloop.stop import Failure
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object, as_object, as_objects, as_string
from triloop.support.schema import fits
from triloop.support.text import is_blank, say

ECHOED = [*PROVIDERS["reasoning_keys"], "extra_content"]


class Unusable(Exception):
    """The server sent this body in place of a completion."""

    def __init__(self, body: str) -> None:
        self.body = body


def clean(completion: Object, request: Object) -> Reply:
    """Raises Failure or Unusable if the completion cannot be acted on."""
    choice, usage = first_choice(completion), _usage(completion)
    if not choice:
        raise Unusable(json.encode(completion))
    sent = as_object(choice.get("message"))
    finish, content = _finish(choice, usage), text_of(sent.get("content"))
    if not is_blank(refusal := as_string(sent.get("refusal"))):
        finish, content = "refused", refusal
    wanted = [] if finish == "refused" else as_objects(sent.get("tool_calls"))
    stored, parsed = calls.clean(wanted, request["messages"], cut=finish == "truncated")

    if not stored and is_blank(content or ""):
        if finish == "answer":
            raise Failure("bad_reply", say("error.empty"), temporary=True, usage=usage)
        return Reply(None, [], finish, usage)
    message = {"role": "assistant", "content": content}
    message |= {key: sent[key] for key in ECHOED if sent.get(key) is not None}
    return Reply(message | {"tool_calls": stored} if stored else message, parsed, finish, usage)


def clean_vectors(body: Object, request: Object) -> Reply:
    """The reply to a request for embeddings: one vector for each input, in their order."""
    rows = as_objects(body.get("data"))
    by_index = {
        json.encode(row.get("index", n)): row.get("embedding") for n, row in enumerate(rows)
    }
    vectors: list[Any] = [by_index.get(str(n)) for n in range(len(request["input"]))]
    if not fits(PROVIDERS["vectors"], vectors):
        raise Unusable(json.encode(body))
    return Reply(None, [], "answer", _usage(body), vectors=vectors)


def first_choice(completion: Object) -> Object:
    """Of a completion or a chunk of one. Either can hold an error, even under a 200."""
    choice = next(iter(as_objects(completion.get("choices"))), {})
    for error in (completion.get("error"), choice.get("error")):
        if as_object(error) or as_string(error):
            raise Unusable(json.encode({"error": error}))
    return choice


def text_of(content: Any) -> str | None:
    """Content is a string, a list of parts, or nothing."""
    if isinstance(content, list):
        parts = [part for part in as_objects(content) if part.get("type") == "text"]
        return "".join(as_string(part.get("text")) for part in parts)
    return content if isinstance(content, str) else None


def _finish(choice: Object, usage: Counter[str]) -> str:
    reason = as_string(choice.get("finish_reason")).lower()
    finish: str = PROVIDERS["finish_reasons"].get(reason, "answer")
    if finish in ("interrupted", "overflow"):
        code = "bad_reply" if finish == "interrupted" else "context_overflow"
        message = say("error.finish_reason", reason=reason)
        raise Failure(code, message, temporary=finish == "interrupted", usage=usage)
    return finish


def _usage(completion: Object) -> Counter[str]:
    counts = {kind: as_object(completion.get("usage")).get(kind) for kind in TOKEN_KINDS}
    return Counter({kind: n for kind, n in counts.items() if type(n) is int and 0 < n < 2**31})
