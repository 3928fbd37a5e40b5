"""How a reply travels, in any protocol: as JSON or as events, on time or late, whole or cut."""

import json
import re
import time
from collections.abc import Callable
from email.utils import formatdate
from itertools import chain, zip_longest
from typing import Any, Literal, NamedTuple

from loopcheck.basics import Object, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Transmission

JSON, EVENTS = "application/json", "text/event-stream"
# These bear on how events travel, whatever they hold.
QUIRKS = {
    "comments", "crlf", "no_space", "several_data_lines", "named_events", "bom", "blank_start",
    "no_final_newline", "drop_after_finish", "stays_open",
}  # fmt: skip


class Event(NamedTuple):
    """A server-sent event."""

    data: Object | str
    name: str | None = None


def deliver(
    reply: Reply,
    request: Object,
    whole: Callable[[Reply, Object], Object],
    events: Callable[[Reply, Object], list[Event]],
) -> Transmission:
    """`whole` and `events` are a protocol's two ways of spelling the reply."""
    if is_raw(reply):
        return raw(reply)
    if streams(reply, request):
        return _transmission(reply, EVENTS, _streamed(reply, events(reply, request)))
    content = _encode(whole(reply, request), reply.data)
    is_cut = reply.data.get("breaks") not in (None, "error", "error_event")
    return _transmission(reply, JSON, [content[: len(content) * 2 // 3] if is_cut else content])


def streams(reply: Reply, request: Object) -> bool:
    return bool(reply.data["force"] == "stream" if "force" in reply.data else request.get("stream"))


def is_raw(reply: Reply) -> bool:
    return "body" in reply.data or "endless" in reply.data or reply.status >= 300


def raw(reply: Reply) -> Transmission:
    """A reply whose `body` goes out as the scenario wrote it."""
    return _transmission(reply, JSON, [_encode(reply.data.get("body", ""), reply.data)])


def error(
    status: int, message: str, param: str | None = None, code: str | None = None
) -> Transmission:
    """As the hosted OpenAI service words one."""
    body = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
    return as_json({"error": body}, status)


def as_json(body: Any, status: int = 200) -> Transmission:
    return Transmission(status, {"Content-Type": JSON}, [_encode(body, {})])


def pieces(text: str, reply: Reply) -> list[str]:
    """A text as a stream cuts it up. An empty one is one empty piece."""
    size = max(int(reply.data.get("piece", 5)), len(text) // 500)
    return [text[start : start + size] for start in range(0, len(text) or 1, size)]


def in_order(runs: list[list[Object]], reply: Reply) -> list[Object]:
    """The events of a reply's parts: one part after another, unless they are `interleaved`."""
    order = zip_longest(*runs) if "interleaved" in reply.quirks else runs
    return [event for event in chain.from_iterable(order) if event]


def payloads(response: str) -> list[Object]:
    """The data of each event in a real server's stream."""
    events = re.split(r"\n\n+", re.sub(r"\r\n?", "\n", response.removeprefix("\ufeff")))
    texts = ["\n".join(re.findall("^data:(.*)", event, re.MULTILINE)) for event in events]
    return [as_object(parse_json_or_none(text)) for text in texts]


def _transmission(reply: Reply, kind: str, parts: list[bytes]) -> Transmission:
    data, breaks = reply.data, reply.data.get("breaks")
    if breaks in ("reset", "silence"):
        return Transmission(None, ending="drop" if breaks == "reset" else "hang")
    if "blank_start" in reply.quirks:
        parts = [b"\n", b" \n", *parts]
    if "bom" in reply.quirks:
        parts = [b"\xef\xbb\xbf", *parts]
    if size := int(data.get("bytes_at_a_time", 0)):
        content = b"".join(parts)
        parts = [content[start : start + size] for start in range(0, len(content), size)]
    headers = {name: _with_date(str(value)) for name, value in data.get("headers", {}).items()}
    return Transmission(
        reply.status,
        {"Content-Type": data.get("content_type", kind)} | headers,
        parts,
        _ending(breaks, reply.quirks if kind == EVENTS else []),
        data.get("delay_s", 0),
        data.get("drip_s", 0.001 if size else 0),
        data.get("endless", "").encode(),
    )


def _ending(breaks: str | None, quirks: list[str]) -> Literal["close", "drop", "hang"]:
    if breaks == "drop" or "drop_after_finish" in quirks:
        return "drop"
    return "hang" if breaks == "hang" or "stays_open" in quirks else "close"


def _streamed(reply: Reply, events: list[Event]) -> list[bytes]:
    texts = [_spelled(event, reply.quirks) for event in events]
    if "no_final_newline" in reply.quirks:
        texts[-1] = texts[-1].rstrip()
    if {"drop_after_finish", "stays_open"} & set(reply.quirks):
        # httpc holds back whatever comes in the same packet as the head, until more comes.
        texts.insert(0, f": {'padding ' * 40_000}\n\n")
    return [_encode(text, reply.data) for text in texts]


def _spelled(event: Event, quirks: list[str]) -> str:
    data, indent = event.data, 1 if "several_data_lines" in quirks else None
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False, indent=indent)
    lines = [f"data:{'' if 'no_space' in quirks else ' '}{line}" for line in text.split("\n")]
    if "named_events" in quirks:
        lines = [f"event: {event.name or 'message'}", "id: 7", "retry: 1000", *lines]
    elif event.name and "unnamed_events" not in quirks:
        lines = [f"event: {event.name}", *lines]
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
