"""What a person sees: answers on standard output, and all else on standard error."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock

from triloop.conversation import Result
from triloop.support import json
from triloop.support.json import Object
from triloop.support.text import say, well_formed

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
WRITING = {1: Lock(), 2: Lock()}


class OutputGone(Exception):
    """Standard output is closed or full, so further work would be for nobody."""


def write(text: str) -> None:
    try:
        _write(1, text)
    except OSError:
        raise OutputGone from None


def tell(text: str) -> None:
    """On standard error, whose loss is no reason to stop."""
    with suppress(OSError):
        _write(2, text)


def _write(descriptor: int, text: str) -> None:
    """A model's text must not be able to move the cursor or retitle the window."""
    if os.isatty(descriptor):
        text = CONTROL.sub(lambda control: f"\\u{ord(control[0]):04X}", text)
    with WRITING[descriptor], open(descriptor, "wb", closefd=False) as out:
        out.write(well_formed(text).encode())


def write_json(value: Object) -> None:
    write(json.to_bytes(value).decode() + "\n")


def fields(result: Result) -> Object:
    return vars(result) if result.pending else json.without(vars(result), "pending")


def complain(message: str) -> None:
    tell(f"agent: {message}\n")


@dataclass
class Console:
    """Listens at the `emit` seam."""

    verbose: bool
    mid_line: bool = False
    streamed: bool = False

    def __call__(self, event: Object) -> None:
        if event["event"] == "text":
            tell(event["text"])
            self.mid_line = True
        elif lines := _describe(event):
            self.streamed = self.end_line()
            if self.verbose:
                tell("".join(f"{line}\n" for line in lines))

    def end_line(self) -> bool:
        """End the line of streamed text, and say whether there was one."""
        was_mid_line, self.mid_line = self.mid_line, False
        if was_mid_line:
            tell("\n")
        return was_mid_line

    def show(self, result: Result, as_json: bool) -> None:
        seen_already = self.streamed and os.isatty(1) and os.isatty(2)
        if as_json:
            write_json(fields(result))
        elif result.answer is None:
            complain(result.error["message"] if result.error else say(f"stop.{result.stop}"))
            for call in result.pending:
                complain(
                    say("show.pending", **call | {"arguments": json.encode(call["arguments"])})
                )
        elif not seen_already:
            write(result.answer + "\n")
        if "<tool_call>" in (result.answer or ""):
            complain(say("hint.parser"))


def _describe(event: Object) -> list[str]:
    if event["event"] == "retry":
        return [say("show.retry", **event)]
    if "cause" in event:
        return [say("show.cause", **event)]
    if event["event"] == "request" and event["purpose"] != "step":
        return [say("show.request", **event)]
    if event["event"] == "reply" and "error" in event:
        return [say("show.error", **event)]
    if event["event"] != "message":
        return []
    message = event["message"]
    text = [say("show.message", **message)] if message["content"] else []
    return text + [say("show.call", **call["function"]) for call in message.get("tool_calls", [])]
