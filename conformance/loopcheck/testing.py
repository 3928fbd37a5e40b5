"""The strict mock in a background thread, for tests that are not async."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass
from ssl import SSLContext
from threading import Thread
from typing import Any, TypeVar

from loopcheck import schemas
from loopcheck.basics import Object
from loopcheck.judge import threads
from loopcheck.mock.improvise import OpenSession
from loopcheck.mock.server import serving
from loopcheck.rules import Finding
from loopcheck.scenarios import scenario

T = TypeVar("T")


@dataclass(frozen=True)
class MockServer:
    """Until it is given a script, it calls the first tool on offer and then answers."""

    url: str
    session: OpenSession

    @property
    def base_url(self) -> str:
        return f"{self.url}/v1"

    @property
    def requests(self) -> list[Any]:
        return [exchange.request for exchange in self.session.exchanges]

    @property
    def findings(self) -> list[Finding]:
        """What the agent has done wrong so far, by the MUST and SHOULD rules."""
        return threads.findings(self.session.transcript, self.session.script)

    def script(self, *replies: Object) -> None:
        """Give these replies next. Each is written as in a scenario file."""
        data = {"about": "A test's own script.", "replies": list(replies)}
        if problems := schemas.problems("scenario", data):
            raise ValueError(str(problems[0]))
        self._begin(scenario.Scenario("own/script", data))

    def play(self, name: str) -> None:
        """Give the replies of a built-in scenario next."""
        self._begin(scenario.select([name])[0])

    def _begin(self, chosen: scenario.Scenario) -> None:
        self.session.tools = chosen.tools
        self.session.begin([reply for turn in chosen.turns() for reply in turn.replies])


@contextmanager
def mock_server(tls: SSLContext | None = None) -> Iterator[MockServer]:
    with in_background(_serving(tls)) as server:
        yield server


@asynccontextmanager
async def _serving(tls: SSLContext | None) -> AsyncIterator[MockServer]:
    async with serving(tls=tls) as server:
        session = OpenSession()
        server.default = session.handle
        yield MockServer(server.url, session)


@contextmanager
def in_background(context: AbstractAsyncContextManager[T]) -> Iterator[T]:
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        value = asyncio.run_coroutine_threadsafe(context.__aenter__(), loop).result()
        try:
            yield value
        finally:
            asyncio.run_coroutine_threadsafe(context.__aexit__(None, None, None), loop).result()
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
