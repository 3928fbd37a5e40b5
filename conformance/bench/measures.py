"""The measurements. Within each round the clients take turns, so that noise falls on all alike."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import aimock, clients, samples
from bench.clients import Batch, Command
from loopcheck.basics import LANGUAGES, PROTOCOL_NAMES
from loopcheck.drivers import agents

LENGTHS = (2, 20, 60, 200)
CROWDS, ELIXIRS_CROWD = (10, 100, 1000), 5000
STEPS_A_ROUND, WARM_UP_STEPS = 600, 1500
RECALLED_TURNS = 10_000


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
            runs = [(name, "chat") for name in warm]
            runs += [(name, protocol) for protocol in PROTOCOL_NAMES[1:] for name in LANGUAGES]
            for name, protocol in runs:
                job = {"config": {"protocol": protocol}}
                await warm[name].must_run("steps=20", WARM_UP_STEPS // 20, job)
            for _, length, (name, protocol) in product(range(self.rounds), LENGTHS, runs):
                if protocol == "chat" or length in (20, 200):
                    await self.steps_of(length, name, protocol, warm[name])
        for name, command in self.frameworks.items():
            await self.framework_steps(name, command)

    async def steps_of(self, length: int, name: str, protocol: str, client: Batch) -> None:
        before, job = client.cpu_s(), {"config": {"protocol": protocol}}
        await client.must_run(f"steps={length}", STEPS_A_ROUND // length, job)
        over = "" if protocol == "chat" else f" over {protocol}"
        spent_ms = 1000 * (client.cpu_s() - before) / STEPS_A_ROUND
        self.samples[f"CPU a step{over}, {length} steps (ms)"][name].append(spent_ms)

    async def framework_steps(self, name: str, command: Command) -> None:
        """A driver has no batch, so a run of one step is subtracted from a longer one."""

        async def cpu_s(length: int) -> float:
            env = self.env | {"MAX_STEPS": "1000"}
            return float((await clients.to_the_end([*command, f"steps={length}"], env))["cpu_s"])

        for _ in range(self.rounds):
            extra_ms = 1000 * (await cpu_s(201) - await cpu_s(1))
            self.samples["CPU a step, 200 steps (ms)"][name].append(extra_ms / 200)

    async def start(self) -> None:
        for _ in range(self.rounds):
            for name, command in (self.commands | self.frameworks).items():
                figures = await clients.to_the_end([*command, "steps=2"], self.env)
                self.samples["Start to answer (ms)"][name].append(1000 * figures["seconds"])
                self.samples["Peak memory, one conversation (MiB)"][name].append(figures["mib"])

    async def crowd(self) -> None:
        for _ in range(min(self.rounds, 3)):
            for size in CROWDS:
                for name in LANGUAGES:
                    await self.crowd_of(size, name)
        # Unless the server waits for all of them, the first are done before the last begin.
        await self.crowd_of(ELIXIRS_CROWD, "elixir", f"together={ELIXIRS_CROWD}")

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
        for name, command in self.ours.items():
            async with clients.batch(command, self.env) as client:
                await client.must_run("steps=2", 20)
                for size in [1000, 10_000] * self.rounds:
                    with TemporaryDirectory() as folder:
                        file = Path(folder, "conversation.jsonl")
                        samples.write_conversation(file, size // 2)
                        start = time.monotonic()
                        await client.must_run("steps=1", 1, {"conversation": str(file)})
                        spent_ms = 1000 * (time.monotonic() - start)
                    self.samples[f"Continuing {size:,} messages (ms)"][name].append(spent_ms)

    async def recall(self) -> None:
        """Each question is a new process. The first finds only a file of version 1."""
        settings = {"recall_model": samples.EMBEDDER, "history_messages": 2}
        for name, command in self.ours.items():
            with TemporaryDirectory() as folder:
                config, file = Path(folder, "config.json"), Path(folder, "conversation.jsonl")
                config.write_text(json.dumps(settings))
                samples.write_conversation(file, RECALLED_TURNS, with_vectors=True)
                words: Command = [*command, "--config", config, "--conversation", file, "steps=1"]
                for which in ["first", *["later"] * self.rounds]:
                    figures = await clients.to_the_end(words, self.env)
                    label = f"Recall over {RECALLED_TURNS:,} turns, a {which} question"
                    self.samples[f"{label} (s of CPU)"][name].append(figures["cpu_s"])
                    self.samples[f"{label} (MiB)"][name].append(figures["mib"])

    async def view(self) -> None:
        with TemporaryDirectory() as folder:
            for steps in [1000, 10_000] * min(self.rounds, 3):
                samples.write_trace(trace := Path(folder, "trace.jsonl"), steps)
                words: Command = [*clients.LOOPCHECK, "view", trace]
                figures = await clients.to_the_end(words, self.env, sign=b".html")
                self.samples[f"Viewing {steps:,} steps (s)"]["loopcheck"].append(figures["seconds"])
                self.samples[f"Viewing {steps:,} steps (MiB)"]["loopcheck"].append(figures["mib"])

    async def mock(self) -> None:
        """`loopcheck serve` with all its checks, and aimock, under the floor's loop."""
        ours: Command = [*clients.LOOPCHECK, "serve", "--quiet", "--port", "0"]
        async with AsyncExitStack() as stack:
            loops = {}
            for name, command in {"loopcheck": ours, "aimock": aimock.command()}.items():
                base_url = await stack.enter_async_context(clients.mock_server(command))
                loop = clients.batch(self.commands["http.client"], agents.environment(base_url))
                loops[name] = await stack.enter_async_context(loop)
                await loops[name].must_run("Rain?", 1000)
            for _, (name, client) in product(range(self.rounds), loops.items()):
                start = time.monotonic()
                await client.must_run("Rain?", 1000)
                rate = 2000 / (time.monotonic() - start)
                self.samples["A mock's requests a second"][name].append(rate)
