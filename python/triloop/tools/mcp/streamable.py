"""The streamable HTTP transport: a POST for each message. Its reply is JSON, or events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from triloop.stop import Failure
from triloop.support import http, json, sse
from triloop.support.fixtures import LIMITS
from triloop.support.json import Object
from triloop.support.text import excerpt
from triloop.tools.mcp import rpc

ACCEPT = {"accept": "application/json, text/event-stream"}
SESSION = "mcp-session-id"


@dataclass
class Streamable:
    server: Object
    session: dict[str, str] = field(default_factory=dict)

    def exchange(self, message: Object, headers: dict[str, str], timeout_s: float) -> Object:
        url, ca_file = self.server["url"], self.server["ca_file"]
        sent = self.server["headers"] | ACCEPT | self.session | headers
        try:
            with http.post(url, sent, json.to_bytes(message), timeout_s, ca_file) as response:
                if not response.ok:
                    raise self._refusal(response)
                if message.get("method") == "initialize":
                    given = response.headers.get(SESSION, "")
                    self.session = {SESSION: given} if re.fullmatch("[!-~]+", given) else {}
                if not rpc.is_request(message):
                    return {}
                return self._reply(message, response, headers, timeout_s)
        except Failure as failure:
            if failure.code in ("connection", "timeout", "limit"):
                raise rpc.failure(failure.code, limit=LIMITS["event_bytes"]) from failure
            raise

    def is_open(self) -> bool:
        return True

    def close(self) -> None:
        """There is nothing to end. The server lets a session expire."""

    def _reply(
        self, request: Object, response: http.Response, headers: dict[str, str], timeout_s: float
    ) -> Object:
        for text in _texts(response):
            received = json.as_object(json.decode_or_none(text))
            if rpc.is_request(received):
                self.exchange(rpc.answer(received), headers, timeout_s)
            elif rpc.replied_id(received) == str(request["id"]) or "error" in received:
                return received
        raise rpc.failure("no_reply")

    def _refusal(self, response: http.Response) -> Failure:
        status, body = response.status, http.read_text(response.chunks, "event_bytes")
        if status in (401, 403):
            return rpc.failure("unauthorized", status=status)
        if 300 <= status < 400:
            return rpc.failure("redirect", location=excerpt(response.headers.get("location", "")))
        refusal = rpc.failure("status", status=status, detail=excerpt(body))
        # The protocol says 404 for a session that the server has forgotten. Many servers say 400.
        return (
            Failure("expired", refusal.message)
            if self.session and status in (400, 404)
            else refusal
        )


def _texts(response: http.Response) -> Iterator[str]:
    if "text/event-stream" in response.headers.get("content-type", "").lower():
        yield from (event.data for event in sse.events(response.chunks))
    else:
        yield http.read_text(response.chunks, "event_bytes")
