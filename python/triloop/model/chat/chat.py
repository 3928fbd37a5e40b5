"""Chat completions. Requests are in its form already, so there is little to encode."""

from __future__ import annotations

from triloop.model.chat.completion import decode
from triloop.model.chat.stream import assemble
from triloop.model.errors import mentions
from triloop.model.protocol import ErrorKind, Protocol
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object
from triloop.support.waits import is_temporary


def headers(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"} if key else {}


def encode(request: Object) -> Object:
    """A stream reports its usage only when asked to."""
    return request | {"stream_options": {"include_usage": True}} if request["stream"] else request


def classify(status: int | None, error: Object, body: str) -> ErrorKind:
    if status != 429 and mentions(body, "overflow_phrases"):
        return "context_overflow"
    if status in (400, 422) and "reasoning" in body and mentions(body, "unsupported_phrases"):
        return "unsupported_field"
    return "temporary" if _is_worth_retrying(status, error) else "final"


def _is_worth_retrying(status: int | None, error: Object) -> bool:
    codes = (error.get("code"), error.get("type"))
    if any(code in PROVIDERS["final_codes"] for code in codes):
        return False
    flaky = any(code in PROVIDERS["temporary_codes"] for code in codes)
    return flaky or status is None or is_temporary(status)


CHAT = Protocol("chat/completions", headers, encode, decode, assemble, classify)
