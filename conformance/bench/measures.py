"""The measurements. Within each round the clients take turns, so that noise falls on all alike."""

import asyncio
import json
import resource
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import clients
from bench.clients import Command
from loopcheck.basics import LANGUAGES

LENGTHS = (2, 20, 60, 200)
CROWDS = (10, 100, 1000)
STEPS_A_ROUND, WARM_UP_STEPS = 600, 1500


@dataclass
class Measures:
    """`samples` has, for each figure and each client, one number a round."""

    commands: dict[str, Command]
    frameworks: dict[str, Command]
    env: dict[str, str]
    rounds: int
    samples: dict[str, dict[str, list[float]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )

    @property
    def ours(self) -> dict[str, Command]:
        return {name: self.commands[name] for name in LANGUAGES}

    async def steps(self) -> None:
        async with AsyncExitStack() as stack:
            warm = {
                name: await stack.enter_async_context(clients.batch(command, self.env))
                for name, command in self.commands.items()
            }
            for client in warm.values():
                await client.must_run("steps=20", WARM_UP_STEPS // 20)
            for _ in range(self.rounds):
                for length in LENGTHS:
                    for name, client in warm.items():
                        before = client.cpu_s()
                        await client.must_run(f"steps={length}", STEPS_A_ROUND // length)
                        spent_ms = 1000 * (client.cpu_s() - before)
                        self.samples[f"CPU a step, {length} steps (ms)"][name].append(
                            spent_ms / STEPS_A_ROUND
                        )
        for name, command in self.frameworks.items():
            await self.framework_steps(name, command)

    async def framework_steps(self, name: str, command: Command) -> None:
        """A driver has no batch, so a run of one step is subtracted from a longer one."""

        async def cpu_s(length: int) -> float:
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            await clients.one_question(command, self.env | {"MAX_STEPS": "1000"}, f"steps={length}")
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

        for _ in range(self.rounds):
            extra_ms = 1000 * (await cpu_s(201) - await cpu_s(1))
            self.samples["CPU a step, 200 steps (ms)"][name].append(extra_ms / 200)

    async def start(self) -> None:
        for _ in range(self.rounds):
            for name, command in (self.commands | self.frameworks).items():
                figures = await clients.one_question(command, self.env, "steps=2")
                self.samples["Start to answer (ms)"][name].append(1000 * figures["seconds"])
                self.samples["Peak memory, one conversation (MiB)"][name].append(figures["mib"])

    async def crowd(self) -> None:
        for _ in range(min(self.rounds, 3)):
            for size in CROWDS:
                for name in LANGUAGES:
                    await self.crowd_of(size, name)
        # Unless the server waits for all of them, the first are done before the last begin.
        await self.crowd_of(10_000, "elixir", "together=10000")

    async def crowd_of(self, size: int, name: str, wish: str = "") -> None:
        async with clients.batch(self.commands[name], self.env, size) as client:
            await client.must_run("steps=2", 1)
            start = time.monotonic()
            lost = await client.run(f"steps=2 delay=1 {wish}", size)
            self.samples[f"{size:,} at once (s)"][name].append(time.monotonic() - start)
            self.samples[f"{size:,} at once (MiB)"][name].append(client.peak_mib())
            self.samples[f"{size:,} at once (lost)"][name].append(lost)

    async def long_batch(self) -> None:
        """The three run at the same time, since only their memory is read."""

        async def run(name: str, command: Command) -> None:
            async with clients.batch(command, self.env, 8) as client:
                for jobs, total in ((10_000, "10,000"), (90_000, "100,000")):
                    await client.must_run("steps=1", jobs)
                    self.samples[f"Peak memory after {total} jobs (MiB)"][name].append(
                        client.peak_mib()
                    )

        await asyncio.gather(*(run(name, command) for name, command in self.ours.items()))

    async def stream(self) -> None:
        sizes, job = {"100 kB": 10**5, "1 MB": 10**6}, {"config": {"stream": True}}
        for name, command in self.ours.items():
            async with clients.batch(command, self.env) as client:
                await client.must_run(f"bytes={10**6}", 1, job)
                for label, size in [*sizes.items()] * self.rounds:
                    start = time.monotonic()
                    await client.must_run(f"bytes={size}", 1, job)
                    self.samples[f"A streamed reply of {label} (ms)"][name].append(
                        1000 * (time.monotonic() - start)
                    )

    async def history(self) -> None:
        turn = {
            "messages": [{"role": role, "content": "北京 " * 20} for role in ("user", "assistant")]
        }
        header = '{"format":"triloop-conversation","version":1}\n'
        for name, command in self.ours.items():
            async with clients.batch(command, self.env) as client:
                await client.must_run("steps=2", 20)
                for size in [1000, 10_000] * self.rounds:
                    with TemporaryDirectory() as folder:
                        file = Path(folder, "conversation.jsonl")
                        file.write_text(
                            header + f"{json.dumps(turn, ensure_ascii=False)}\n" * (size // 2)
                        )
                        start = time.monotonic()
                        await client.must_run("steps=1", 1, {"conversation": str(file)})
                        spent_ms = 1000 * (time.monotonic() - start)
                    self.samples[f"Continuing {size:,} messages (ms)"][name].append(spent_ms)

    async def mock(self) -> None:
        """`loopcheck serve`, with all its checks, under the floor's loop on one connection."""
        async with clients.strict_mock() as base_url:
            env = self.env | {"LLM_BASE_URL": base_url}
            async with clients.batch(self.commands["http.client"], env) as client:
                for _ in range(self.rounds):
                    start = time.monotonic()
                    await client.must_run("Rain?", 1000)
                    self.samples["The strict mock (requests a second)"]["http.client"].append(
                        2000 / (time.monotonic() - start)
                    )
