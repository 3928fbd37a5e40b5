"""A server's process, and the watchdog that ends it when the agent ends, even by a kill."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen

from triloop.support import workers
from triloop.support.fixtures import FOLDER
from triloop.support.json import Object
from triloop.tools.mcp.rpc import MCP


class Child:
    def __init__(self, server: Object) -> None:
        env = {name: os.environ[name] for name in MCP["inherited"] if name in os.environ}
        words = [server["cwd"], server["command"], *server["args"]]
        self.process = _script("launch", words, env | server["env"], PIPE)
        self.watchdog = _script("watchdog", [str(self.process.pid)], env, DEVNULL)
        self.outbox: SimpleQueue[bytes | None] = SimpleQueue()
        workers.start(self._write)

    def send(self, line: bytes) -> None:
        """Never waits, even for a server that has stopped reading."""
        self.outbox.put(line + b"\n")

    def lines(self, most_bytes: int) -> Iterator[bytes]:
        """A longer line comes in pieces."""
        assert self.process.stdout
        with self.process.stdout as output:
            yield from iter(lambda: output.readline(most_bytes), b"")

    def end(self) -> None:
        """Returns when the server has gone, which the watchdog sees to within about two seconds."""
        assert self.watchdog.stdin
        self.outbox.put(None)
        self.watchdog.stdin.close()
        workers.start(self.watchdog.wait)
        self.process.wait()

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:
            for line in iter(self.outbox.get, None):
                pipe.write(line)
                pipe.flush()


def _script(name: str, words: list[str], env: dict[str, str], out: int) -> Popen[bytes]:
    """In a session of its own, where Ctrl-C does not reach."""
    command = ["/bin/sh", "-c", (FOLDER / f"mcp-{name}.sh").read_text("utf-8"), "sh", *words]
    return Popen(command, stdin=PIPE, stdout=out, stderr=DEVNULL, env=env, start_new_session=True)
