"""A server, which the agents of one process share. It starts when needed, and again if it dies."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from threading import Lock

from triloop.stop import Failure
from triloop.support import cancel, json, workers
from triloop.support.json import Object
from triloop.tools.mcp.rpc import BOUNDS, Transport
from triloop.tools.mcp.session import Session
from triloop.tools.mcp.stdio import Stdio
from triloop.tools.mcp.streamable import Streamable

SERVERS: dict[str, Server] = {}

workers.after_fork(SERVERS.clear)


@dataclass
class Server:
    settings: Object = field(repr=False)
    current: Session | None = None
    failure: Failure | None = None
    failed_at: float = 0
    starting: Lock = field(default_factory=Lock)

    def session(self, expired: Session | None = None) -> Session:
        """Raises Failure. A failed start is not tried again at once, or every job would wait."""
        with cancel.holding(self.starting):
            if self.current and self.current is not expired and self.current.transport.is_open():
                return self.current
            self.current = None
            if self.failure and time.monotonic() < self.failed_at + BOUNDS["rest_s"]:
                raise replace(self.failure)
            try:
                self.current = Session.open(self._connect, self.settings["startup_timeout_s"])
            except Failure as failure:
                self.failure, self.failed_at = failure, time.monotonic()
                raise
            return self.current

    def call(self, tool: Object, arguments: Object) -> Object:
        """A call is sent again only if the server turned it away, not knowing the session."""
        deadline = time.monotonic() + self.settings["timeout_s"]
        session = self.session()
        try:
            return session.call(tool, arguments, deadline)
        except Failure as failure:
            if failure.code != "expired":
                raise
        return self.session(expired=session).call(tool, arguments, deadline)

    def _connect(self) -> Transport:
        return Streamable(self.settings) if "url" in self.settings else Stdio(self.settings)


def shared(settings: Object) -> Server:
    return SERVERS.setdefault(json.encode(settings), Server(settings))


def close_all() -> None:
    sessions = [server.current for server in SERVERS.copy().values() if server.current]
    workers.each(lambda session: session.transport.close(), sessions)
