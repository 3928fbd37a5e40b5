"""What a server's error means: whether to try again, when, and what to tell the person."""

from __future__ import annotations

import re
from typing import Any

from triloop.model.protocol import Protocol
from triloop.stop import Failure
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.http import Response
from triloop.support.json import Object, as_object, as_objects, as_string
from triloop.support.text import excerpt, say
from triloop.support.waits import asked_wait


def explain(protocol: Protocol, url: str, response: Response, body: str, key: str) -> Failure:
    error = _find_error(json.decode_or_none(body))
    detail = as_string(error.get("message")) or as_string(error.get("detail")) or body
    detail = excerpt(detail.replace(key, "***") if key else detail)
    if response.ok and not error:
        message = say("error.bad_reply", url=url, detail=detail)
        return Failure("bad_reply", say("hint.url", message=message), temporary=True)

    status = _inner_status(error) if response.ok else response.status
    message = say("error.status", url=url, status=status or response.status, detail=detail)
    kind = protocol.classify(status, error, body)
    if kind in ("context_overflow", "unsupported_field"):
        return Failure(kind, message)
    return Failure(
        "http_status",
        _with_hint(message, status, detail, response.headers),
        temporary=kind == "temporary",
        wait_s=asked_wait(response.headers, body),
    )


def _find_error(body: Any) -> Object:
    """Errors come in a list, under "error", as a bare string, or flat."""
    outer = next(iter(as_objects(body)), as_object(body))
    if isinstance(inner := outer.get("error"), dict):
        return inner
    if isinstance(inner, str):
        return {"message": inner} | outer
    return outer if "message" in outer or "detail" in outer else {}


def _inner_status(error: Object) -> int | None:
    code = str(error.get("code"))
    return int(code) if re.fullmatch("[45][0-9][0-9]", code) else None


def mentions(body: str, phrases: str) -> bool:
    """`phrases` names a list in the shared data on providers."""
    return any(phrase in body.lower() for phrase in PROVIDERS[phrases])


def _with_hint(message: str, status: int | None, detail: str, headers: dict[str, str]) -> str:
    if status in (401, 403):
        return say("hint.key", message=message)
    if status in (404, 405):
        return say("hint.model" if "model" in detail.lower() else "hint.url", message=message)
    if status in range(300, 400):
        return say("hint.redirect", message=message, location=excerpt(headers.get("location", "")))
    return message
