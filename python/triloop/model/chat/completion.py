"""The body of a reply, as the many servers of chat completions send it."""

from __future__ import annotations

from collections import Counter
from typing import Any

from triloop.model.draft import Draft, usage_of
from triloop.model.protocol import Unusable
from triloop.stop import Failure
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object, as_object, as_objects, as_string
from triloop.support.text import is_blank, say

ECHOED = [*PROVIDERS["reasoning_keys"], "extra_content"]


def decode(completion: Object) -> Draft:
    choice, usage = first_choice(completion), usage_of(completion.get("usage"))
    if not choice:
        raise Unusable(json.encode(completion))
    sent = as_object(choice.get("message"))
    finish, content = _finish(choice, usage), text_of(sent.get("content"))
    if not is_blank(refusal := as_string(sent.get("refusal"))):
        finish, content = "refused", refusal
    echoed = {key: sent[key] for key in ECHOED if sent.get(key) is not None}
    return Draft(content, as_objects(sent.get("tool_calls")), echoed, finish, usage)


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
