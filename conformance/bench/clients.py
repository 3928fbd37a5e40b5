"""Running a client, and reading its own CPU time and memory apart from the server's."""

import asyncio
import json
import re
import resource
import sys
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from loopcheck.basics import CannotRun, Object
from loopcheck.drivers import agents

Command = Sequence[str | Path]

BARE = Path(__file__).with_name("bare.py")
BASELINES: dict[str, Command] = {
    name: [sys.executable, BARE, name] for name in ("requests", "http.client")
}
LOOPCHECK = [sys.executable, "-m", "loopcheck"]
CONFIG = {"max_steps": 1000, "tools": ["get_current_weather"], "retries": 0}


@dataclass
class Batch:
    """A warm `--batch` process. Linux keeps the figures."""

    child: asyncio.subprocess.Process

    def cpu_s(self) -> float:
        times = runtime(self.child.pid).cpu_times()
        return times.user + times.system

    def peak_mib(self) -> float:
        return peak_mib(self.child.pid)

    async def run(self, question: str, count: int, job: Object | None = None) -> int:
        """The number of these jobs that got no answer."""
        assert self.child.stdin and self.child.stdout
        extra = job or {}
        whole = extra | {"id": 0, "question": question, "config": CONFIG | extra.get("config", {})}
        self.child.stdin.write((json.dumps(whole) + "\n").encode() * count)
        results = [
            json.loads(await self.child.stdout.readline() or "{}").get("stop") for _ in range(count)
        ]
        return count - results.count("answer")

    async def must_run(self, question: str, count: int, job: Object | None = None) -> None:
        if lost := await self.run(question, count, job):
            raise CannotRun(f"{lost} of {count} jobs got no answer: {question}")


@asynccontextmanager
async def batch(command: Command, env: Mapping[str, str], at_once: int = 1) -> AsyncIterator[Batch]:
    async with agents.process([*command, "--batch", "--concurrency", str(at_once)], env) as child:
        yield Batch(child)


def runtime(pid: int) -> psutil.Process:
    """The process that does the work. Elixir's launcher stays beside its BEAM."""
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        if "beam" in Path(f"/proc/{child}/comm").read_text():
            return psutil.Process(int(child))
    return psutil.Process(pid)


def peak_mib(pid: int) -> float:
    status = Path(f"/proc/{runtime(pid).pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


async def to_the_end(command: Command, env: Mapping[str, str], sign: bytes = b"Done.") -> Object:
    """Start to exit, of a command that must print `sign`. Its memory is read every 5 ms."""
    start, cpu_before, peak = time.monotonic(), _children_cpu_s(), 0.0
    async with agents.process(command, env) as child:
        ended = asyncio.ensure_future(child.communicate())
        while not ended.done():
            with suppress(OSError, IndexError, psutil.Error):
                peak = max(peak, peak_mib(child.pid))
            await asyncio.wait([ended], timeout=0.005)
    out, err = ended.result()
    if sign not in out:
        raise CannotRun(f"{command} gave no answer: {err.decode()}")
    cpu_s = _children_cpu_s() - cpu_before
    return {"seconds": time.monotonic() - start, "cpu_s": cpu_s, "mib": peak}


def _children_cpu_s() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@asynccontextmanager
async def mock_server(command: Command) -> AsyncIterator[str]:
    """Its base URL, from the first address that it prints."""
    async with agents.process(command, agents.environment("")) as child:
        assert child.stdout
        async for line in child.stdout:
            if address := re.search(r"http://127\.0\.0\.1:\d+", line.decode()):
                yield f"{address[0]}/v1"
                return
        raise CannotRun(f"{command} did not start.")
