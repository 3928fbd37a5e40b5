"""Anybody's agent, as a command: it gets a question, and prints an answer."""

import asyncio
import os
import signal
import time
from asyncio.subprocess import DEVNULL
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO

from loopcheck.basics import CannotRun, Object, as_list, as_object
from loopcheck.drivers import agents
from loopcheck.judge import verdict
from loopcheck.judge.case import Case
from loopcheck.judge.verdict import Ending
from loopcheck.mock.server import Mock, serving
from loopcheck.mock.session import Session
from loopcheck.scenarios.scenario import Scenario
from loopcheck.scenarios.script import WEATHER, Reply, Target
from loopcheck.transcript import Prompt

OUTPUT_BYTES = 2**21
NOT_STARTED = (126, 127)


@dataclass
class CarefulSession(Session):
    """It calls the target only if the request offers it, and takes the target's arguments."""

    target: Target = WEATHER
    mismatch: str | None = None

    def next_reply(self, prompt: Prompt) -> Reply | None:
        if self.script and self.script[0].calls:
            self.mismatch = self.compare(prompt.tools)
        return None if self.mismatch else super().next_reply(prompt)

    def compare(self, tools: dict[str, Object]) -> str | None:
        offered = {name: as_object(tool.get("parameters")) for name, tool in tools.items()}
        name = self.target.name
        if name not in offered:
            return (
                f"The agent does not offer the tool {name}. "
                f"It offers: {', '.join(offered) or 'none'}. "
                "Name a harmless one with --tool NAME --arguments JSON."
            )
        required = map(str, as_list(offered[name].get("required")))
        if missing := [key for key in required if key not in self.target.arguments]:
            return f"The agent's tool {name} requires {', '.join(missing)}. Use --arguments JSON."
        return None


@dataclass
class Stranger:
    """`modes` are those that it has been seen to ask in."""

    command: str
    target: Target = WEATHER
    limit_s: float = 30
    name: str = "command"
    is_built: bool = False
    modes: set[str] = field(default_factory=set)

    async def run_all(
        self, scenarios: list[Scenario], at_once: int, progress: Callable[[], object] = lambda: None
    ) -> list[Case]:
        slots = asyncio.Semaphore(at_once)

        async def run_in_turn(scenario: Scenario) -> Case:
            async with slots:
                case = await self.play(scenario, server)
            progress()
            return case

        async with serving() as server:
            # The first runs alone, since a command may build something on first use.
            first = [] if self.is_built else [await run_in_turn(scenarios[0])]
            return first + await asyncio.gather(*map(run_in_turn, scenarios[len(first) :]))

    async def play(self, scenario: Scenario, server: Mock) -> Case:
        (turn,), start = scenario.turns(self.target), time.monotonic()
        session = CarefulSession(target=self.target)
        case = Case(scenario, scenario.modes[0], self.name, session.transcript)
        called = {str(call.name) for reply in turn.replies for call in reply.calls}
        if others := sorted(called - {self.target.name}):
            case.unobservable = f"It calls {', '.join(others)}, which is not the --tool."
        if case.unobservable or self.is_in_another_mode(case):
            return case
        session.begin(turn.replies)
        with server.mount(session.handle) as url:
            ending = await execute(
                self.command, turn.job["question"], agents.environment(f"{url}/v1"), self.limit_s
            )
        case.seconds, case.results = time.monotonic() - start, [vars(ending)]
        self.check_set_up(session, ending)
        for exchange in session.exchanges[:1]:
            case.mode = "stream" if exchange.prompt.streams else "plain"
            self.modes.add(case.mode)
        if not self.is_in_another_mode(case):
            case.findings = verdict.findings(
                case.transcript, turn, ending, scenario.data.get("mend")
            )
        return case

    def is_in_another_mode(self, case: Case) -> bool:
        if self.modes and not self.modes & set(case.scenario.modes):
            asks = "does not ask" if "plain" in self.modes else "always asks"
            case.unobservable = f"The agent {asks} for a stream."
        return bool(case.unobservable)

    def check_set_up(self, session: CarefulSession, ending: Ending) -> None:
        if ending.status in NOT_STARTED and not session.exchanges:
            raise CannotRun(f"The command cannot be started: {ending.stderr.strip()}")
        has_begun = any(exchange.reply for exchange in session.exchanges)
        if session.mismatch and not has_begun:
            raise CannotRun(session.mismatch)


async def execute(command: str, question: str, env: Mapping[str, str], limit_s: float) -> Ending:
    """The question is an argument, never part of the shell's text. Children are ended too."""
    with TemporaryFile() as out, TemporaryFile() as err:
        child = await asyncio.create_subprocess_exec(
            *("sh", "-c", f'{command.strip()} "$@"', "sh", question),
            stdin=DEVNULL,
            stdout=out,
            stderr=err,
            env=env,
            start_new_session=True,
        )
        status = None
        try:
            with suppress(TimeoutError):
                status = await asyncio.wait_for(child.wait(), limit_s)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            await child.wait()
        return Ending(status, _tail(out), _tail(err))


def _tail(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - OUTPUT_BYTES))
    return file.read().decode(errors="replace")
