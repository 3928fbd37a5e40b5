"""A scripted reply as bytes, with the way in which they end."""

import json
import re
import time
from dataclasses import dataclass, field
from email.utils import formatdate
from typing import Any, Literal

from loopcheck.basics import Object, as_object
from loopcheck.chunks import chunks
from loopcheck.script import Reply

JSON, EVENTS = "application/json", "text/event-stream"
UPSTREAM_ERROR = {"error": {"code": 502, "message": "The provider went away."}}


@dataclass(frozen=True)
class Transmission:
    """`status` is None when not even a head is sent."""

    status: int | None = 200
    headers: dict[str, str] = field(default_factory=dict)
    parts: list[bytes] = field(default_factory=list)
    ending: Literal["close", "drop", "hang"] = "close"
    delay_s: float = 0
    drip_s: float = 0
    endless: bytes = b""


def render(reply: Reply, request: Object) -> Transmission:
    data, breaks = reply.data, reply.data.get("breaks")
    if breaks in ("reset", "silence"):
        return Transmission(None, ending="drop" if breaks == "reset" else "hang")
    if "body" in data or "endless" in data or reply.status >= 300:
        kind, parts = JSON, [_encode(data.get("body", ""), data)]
    elif data.get("force", "stream" if request.get("stream") else "plain") == "stream":
        kind, parts = EVENTS, _streamed(reply, request)
    else:
        kind, parts = JSON, _plain(reply, request)

    quirks = data.get("quirks", [])
    parts = (
        [b"\xef\xbb\xbf"] * ("bom" in quirks) + [b"\n", b" \n"] * ("blank_start" in quirks) + parts
    )
    if size := int(data.get("bytes_at_a_time", 0)):
        whole = b"".join(parts)
        parts = [whole[start : start + size] for start in range(0, len(whole), size)]
    headers = {name: _with_date(str(value)) for name, value in data.get("headers", {}).items()}
    return Transmission(
        reply.status,
        {"Content-Type": data.get("content_type", kind)} | headers,
        parts,
        _ending(breaks, quirks if kind == EVENTS else []),
        data.get("delay_s", 0),
        data.get("drip_s", 0.001 if size else 0),
        data.get("endless", "").encode(),
    )


def _ending(breaks: str | None, quirks: list[str]) -> Literal["close", "drop", "hang"]:
    if breaks == "drop" or "drop_after_finish" in quirks:
        return "drop"
    return "hang" if breaks == "hang" or "stays_open" in quirks else "close"


def _plain(reply: Reply, request: Object) -> list[bytes]:
    whole = _encode(reply.completion(str(request.get("model"))), reply.data)
    match reply.data.get("breaks"):
        case None:
            return [whole]
        case "error" | "error_event":
            return [_encode(UPSTREAM_ERROR, reply.data)]
        case _:
            return [whole[: len(whole) * 2 // 3]]


def _streamed(reply: Reply, request: Object) -> list[bytes]:
    quirks = reply.data.get("quirks", [])
    with_usage = bool(as_object(request.get("stream_options")).get("include_usage"))
    body, end = chunks(reply, str(request.get("model")), with_usage)
    done = [] if {"no_done", "drop_after_finish"} & set(quirks) else [_event("[DONE]", quirks)]
    last_events = {
        None: [_event(chunk, quirks) for chunk in end] + done,
        "error": [_event(UPSTREAM_ERROR, quirks), *done],
        "error_event": ["event: error\n" + _event({"message": "Overloaded."}, quirks), *done],
        "garbage": [
            _event('{"choices": [{"del', quirks),
            *(_event(chunk, quirks) for chunk in end),
            *done,
        ],
    }.get(reply.data.get("breaks"), [])
    events = [_event(chunk, quirks) for chunk in body] + last_events
    if "no_final_newline" in quirks:
        events[-1] = events[-1].rstrip()
    if {"drop_after_finish", "stays_open"} & set(quirks):
        # httpc holds back whatever comes in the same packet as the head, until more comes.
        events.insert(0, f": {'padding ' * 40_000}\n\n")
    return [_encode(event, reply.data) for event in events]


def _event(chunk: Object | str, quirks: list[str]) -> str:
    indent = 1 if "several_data_lines" in quirks else None
    text = chunk if isinstance(chunk, str) else json.dumps(chunk, ensure_ascii=False, indent=indent)
    lines = [f"data:{'' if 'no_space' in quirks else ' '}{line}" for line in text.split("\n")]
    if "named_events" in quirks:
        lines = ["event: message", "id: 7", "retry: 1000", *lines]
    if "comments" in quirks:
        lines = [": still working", "", ":", *lines]
    return "".join(line + ("\r\n" if "crlf" in quirks else "\n") for line in [*lines, ""])


def _encode(body: Any, data: Object) -> bytes:
    """A lone surrogate becomes its JSON escape."""
    text = body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)
    return text.encode(data.get("encoding", "utf-8"), errors="backslashreplace")


def _with_date(value: str) -> str:
    """`{in 2 s}` is that moment as an HTTP date, and `{in 2 s, asctime}` in an older form."""
    if not (match := re.fullmatch(r"\{in (-?\d+) s(?:, (\w+))?\}", value)):
        return value
    moment = time.time() + int(match[1])
    older = {"asctime": "%a %b %e %H:%M:%S %Y", "rfc850": "%A, %d-%b-%y %H:%M:%S GMT"}
    if match[2]:
        return time.strftime(older[match[2]], time.gmtime(moment))
    return formatdate(moment, usegmt=True)


def error(status: int, message: str, param: str | None = None) -> Transmission:
    """As the hosted OpenAI service words one."""
    body = {"message": message, "type": "invalid_request_error", "param": param, "code": None}
    return as_json({"error": body}, status)


def as_json(body: Any, status: int = 200) -> Transmission:
    return Transmission(status, {"Content-Type": JSON}, [_encode(body, {})])
