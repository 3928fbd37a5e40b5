"""The audit trail: every event as a line of JSON, with who and when.

A message is written once. A request names the window that it saw, so the file grows linearly.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path

from triloop.config import Config
from triloop.conversation import Conversation, Result
from triloop.seams import Emit, Reply, Send
from triloop.stop import BadInput, Failure
from triloop.storage import journal
from triloop.support import json
from triloop.support.json import Object
from triloop.support.text import say


class Trace:
    """Listens at the `emit` seam, and passes each event on. With no path, it only passes it on."""

    def __init__(
        self, path: str | None, conversation: str | None, config: Config, emit: Emit
    ) -> None:
        self.path, self.emit = path, emit
        name = str(Path(conversation).absolute()) if conversation else os.urandom(8).hex()
        self.who = {"conversation": name, "user": config.user, "role": config.role}

    def __call__(self, event: Object) -> None:
        if self.path and event["event"] != "text":
            now = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
            written = _append(self.path, {"at": now.replace("+00:00", "Z"), **self.who, **event})
            if not written and event["event"] == "end":
                print(say("file.unwritable", path=self.path), file=sys.stderr)
        self.emit(event)

    def turn(self, conversation: Conversation, take_turn: Callable[[], Result]) -> Result:
        """Earlier turns are written first, unless this very trace has them all."""
        start, turns = time.monotonic(), len(conversation.history)
        if self.path:
            trace_id = _identify(self.path)
            if (
                turns
                and conversation.notes.get("traced")
                != f"{trace_id} {self.who['conversation']} {turns}"
            ):
                self({"event": "history", "turns": conversation.history})
            conversation.note(traced=f"{trace_id} {self.who['conversation']} {turns + 1}")
        self({"event": "turn", "turn": turns})
        result = take_turn()
        totals = {"steps": result.steps, "usage": result.usage, "ms": _since(start)}
        self({"event": "end", "stop": result.stop, **totals})
        return result


def _identify(path: str) -> str:
    """The id in the trace's header, which a new trace is given now."""
    file = Path(path)
    if not (file.is_file() and file.stat().st_size):
        header = journal.header("trace") | {"event": "start", "id": os.urandom(8).hex()}
        if not _append(path, header):
            raise BadInput(say("file.unwritable", path=path))
        return str(header["id"])
    try:
        with file.open("r+b") as lines:
            return str(journal.check_header(lines.readline(), path, "trace").get("id"))
    except OSError:
        raise BadInput(say("file.unwritable", path=path)) from None


def _append(path: str, line: Object) -> bool:
    """One write to a file opened for appending, so that lines of several processes never mix."""
    try:
        with Path(path).open("ab", buffering=0) as file:
            content = json.to_bytes(line) + b"\n"
            return file.write(content) == len(content)
    except OSError:
        return False


def _since(start: float) -> int:
    return round(1000 * (time.monotonic() - start))


@dataclass
class AsSent:
    """Spells each request to the model as `encode` does, so that a trace holds what was sent."""

    emit: Emit
    encode: Callable[[Object], Object]

    def __call__(self, event: Object) -> None:
        to_model = event.get("purpose") in ("step", "summary")
        self.emit(event | {"body": self.encode(event["body"])} if to_model else event)


@dataclass
class Timed:
    """Tells how each attempt at a request went."""

    send: Send
    emit: Emit

    def __call__(self, request: Object) -> Reply:
        start = time.monotonic()
        try:
            reply = self.send(request)
        except Failure as failure:
            self.emit(
                {
                    "event": "reply",
                    "error": failure.message,
                    "usage": failure.usage,
                    "ms": _since(start),
                }
            )
            raise
        self.emit(
            {"event": "reply", "finish": reply.finish, "usage": reply.usage, "ms": _since(start)}
        )
        return reply
