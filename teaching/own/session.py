"""One check, played out: loopcheck's mock is the model, and this is the user at the keyboard."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from loopcheck import files
from loopcheck.drivers import agents
from loopcheck.judge.anyone.command import Ending
from loopcheck.mock.server import listening, transmit
from loopcheck.mock.session import Session
from loopcheck.scenarios.script import Call
from loopcheck.transcript import Exchange, Transmission
from teaching.own.lessons import Check
from teaching.own.program import Command, Program, running

LIMIT_S, PATIENCE_S, TYPING_S, POLL_S = 30.0, 6.0, 0.3, 0.02
FIRST_WORDS = 5


@dataclass
class Run:
    """All that was seen. `headers` are those of each exchange, and `notes` what was left on disk.

    `unshown` is a call that the program never showed to the user, though it waited.
    """

    check: Check
    model: str = field(default_factory=lambda: f"model-{secrets.token_hex(2)}")
    key: str = field(default_factory=lambda: f"key-{secrets.token_hex(6)}")
    mock: Session = field(default_factory=lambda: Session(needs_v1=True))
    headers: list[Mapping[str, str]] = field(default_factory=list)
    ending: Ending = field(default_factory=lambda: Ending(None, "", ""))
    notes: dict[str, str] = field(default_factory=dict)
    unshown: Call | None = None
    held_text_back: bool = False

    @property
    def exchanges(self) -> list[Exchange]:
        return self.mock.exchanges

    @property
    def is_lost(self) -> bool:
        """There is no use in waiting for the program any longer."""
        is_off_script = any(not exchange.reply for exchange in self.exchanges)
        return is_off_script or self.held_text_back or self.unshown is not None


async def play(check: Check, command: Command, limit_s: float = LIMIT_S) -> Run:
    with TemporaryDirectory() as name:
        run, notes = Run(check.filled_in(Path(name))), Path(name, "notes")
        notes.mkdir()
        for note, text in run.check.notes.items():
            files.write_text(notes / note, text)
        await Stage(run, time.monotonic() + limit_s).perform(command, notes)
        run.notes = {
            str(path.relative_to(notes)): path.read_bytes().decode(errors="replace")
            for path in [*notes.glob("*"), *notes.glob("../*")]
            if path.is_file()
        }
    return run


@dataclass
class Stage:
    run: Run
    deadline: float
    program: Program = field(init=False)

    async def perform(self, command: Command, notes: Path) -> None:
        run, check = self.run, self.run.check
        arguments = [] if check.is_chat else [check.turns[0].question]
        run.mock.begin(check.turns[0].replies)
        async with listening(self.respond) as url:
            env = agents.environment(f"{url}/v1", run.model)
            env |= {"LLM_API_KEY": run.key, "NOTES_DIR": str(notes)}
            env |= {"LLM_PROTOCOL": check.protocol} if "protocol" in check.data else {}
            async with running(command, arguments, env) as self.program:
                await self.be_the_user()
                status = self.program.process.returncode
        run.ending = replace(self.program.ending, status=status)

    async def be_the_user(self) -> None:
        check = self.run.check
        for number in range(len(check.turns)):
            if not await self.take_turn(number):
                return
        self.program.type(None)
        await self.until(lambda: False)

    async def take_turn(self, number: int) -> bool:
        """False if the program did not get to the turn's last reply."""
        check, turn = self.run.check, self.run.check.turns[number]
        if number:
            self.run.mock.begin(turn.replies)
        if check.is_chat:
            if check.data["turns"][number].get("blank_line"):
                self.program.type("")
                await asyncio.sleep(TYPING_S)
            self.program.type(turn.question)
        elif not any("user" in call.data for reply in turn.replies for call in reply.calls):
            self.program.type(None)
        for count, reply in enumerate(turn.replies, len(self.run.exchanges) + 1):
            if not await self.until_request(count):
                return False
            for call in (call for call in reply.calls if "user" in call.data):
                await self.decide(call, count)
        last_words = turn.answer or "".join(turn.expect.get("mentions", []))
        await self.until(lambda: last_words in self.program.screen, PATIENCE_S)
        return not self.run.is_lost

    async def until_request(self, count: int) -> bool:
        return await self.until(lambda: len(self.run.exchanges) >= count)

    async def decide(self, call: Call, requests: int) -> None:
        """Like a person, type nothing before the call is on the screen."""

        def is_shown() -> bool:
            return call.intended["text"] in self.program.screen

        if not await self.until(
            lambda: is_shown() or len(self.run.exchanges) > requests, PATIENCE_S
        ):
            self.run.unshown = call if self.program.process.returncode is None else None
        elif is_shown():
            self.program.type(call.data["user"])

    async def until(self, is_done: Callable[[], bool], patience_s: float = float("inf")) -> bool:
        """False if time ran out first, or the program ended, or the run is lost."""
        deadline = min(self.deadline, time.monotonic() + patience_s)
        while not is_done():
            has_ended = self.program.process.returncode is not None
            if has_ended or self.run.is_lost or time.monotonic() > deadline:
                return False
            await asyncio.sleep(POLL_S)
        return True

    async def respond(self, request: web.BaseRequest) -> web.StreamResponse:
        run, count = self.run, len(self.run.exchanges)
        sent = await run.mock.handle(request.path_qs, request.headers, await request.read())
        # When a connection that was used before is lost, some HTTP clients retry by themselves.
        # But after this header, Node takes a dropped connection for the body's end.
        if sent.ending != "drop":
            sent = replace(sent, headers=sent.headers | {"Connection": "close"})
        for exchange in run.exchanges[count:]:
            run.headers.append(request.headers)
            if exchange.reply and exchange.reply.data.get("waits") and exchange.prompt.streams:
                return await self.halting(sent, request, exchange.reply.text[:FIRST_WORDS])
        return await transmit(sent, request)

    async def halting(
        self, sent: Transmission, request: web.BaseRequest, words: str
    ) -> web.StreamResponse:
        """The rest of the stream comes only when its first words have been printed."""
        response, deadline = web.StreamResponse(headers=sent.headers), time.monotonic() + PATIENCE_S
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write(b"".join(sent.parts[:3]))
            while words not in self.program.stdout and not self.run.held_text_back:
                # Some HTTP clients hand nothing over until more bytes come.
                await response.write(b": the model is thinking\n\n")
                await asyncio.sleep(POLL_S)
                self.run.held_text_back = time.monotonic() > deadline
            await response.write(b"".join(sent.parts[3:]))
        return response
