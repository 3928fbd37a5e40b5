"""What a server's error means: whether to try again, when, and what to tell the person."""

from __future__ import annotations

import re
import time
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from triloop.stop import Failure
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.http import Response
from triloop.support.json import Object, as_object, as_objects, as_string
from triloop.support.text import excerpt, say

NUMBER = r"[0-9]{1,15}(?:\.[0-9]{1,15})?"


def explain(url: str, response: Response, body: str, key: str) -> Failure:
    error = _find_error(json.decode_or_none(body))
    detail = as_string(error.get("message")) or as_string(error.get("detail")) or body
    detail = excerpt(detail.replace(key, "***") if key else detail)
    if response.ok and not error:
        message = say("error.bad_reply", url=url, detail=detail)
        return Failure("bad_reply", say("hint.url", message=message), temporary=True)

    status = _inner_status(error) if response.ok else response.status
    message = say("error.status", url=url, status=status or response.status, detail=detail)
    if status != 429 and _mentions(body, "overflow_phrases"):
        return Failure("context_overflow", message)
    if status in (400, 422) and "reasoning" in body and _mentions(body, "unsupported_phrases"):
        return Failure("unsupported_field", message)
    return Failure(
        "http_status",
        _with_hint(message, status, detail, response.headers),
        temporary=_is_worth_retrying(status, error),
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


def _mentions(body: str, phrases: str) -> bool:
    return any(phrase in body.lower() for phrase in PROVIDERS[phrases])


def _is_worth_retrying(status: int | None, error: Object) -> bool:
    codes = (error.get("code"), error.get("type"))
    if any(code in PROVIDERS["final_codes"] for code in codes):
        return False
    flaky = any(code in PROVIDERS["temporary_codes"] for code in codes)
    return flaky or status is None or is_temporary(status)


def is_temporary(status: int) -> bool:
    return status >= 500 or status in PROVIDERS["temporary_statuses"]


def _with_hint(message: str, status: int | None, detail: str, headers: dict[str, str]) -> str:
    if status in (401, 403):
        return say("hint.key", message=message)
    if status in (404, 405):
        return say("hint.model" if "model" in detail.lower() else "hint.url", message=message)
    if status in range(300, 400):
        return say("hint.redirect", message=message, location=excerpt(headers.get("location", "")))
    return message


def asked_wait(headers: dict[str, str], body: str) -> float:
    """The seconds that the server asks for, in any of four ways; otherwise 0."""
    after = headers.get("retry-after", "")
    if re.fullmatch(NUMBER, milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(NUMBER, after):
        return float(after)
    if (date := parsedate_tz(after)) and date[0] <= 9999:
        return max(0, mktime_tz(date) - time.time())
    delay = re.search(f'"retryDelay" *: *"({NUMBER})s"', body)
    return float(delay[1]) if delay else 0
