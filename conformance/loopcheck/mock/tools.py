"""The tools that the mock hosts, so that it sees which ran, with what, and when."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from loopcheck.basics import Object
from loopcheck.protocols import delivery
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import ToolRun, Transcript, Transmission

BARRIER_S = 8


@dataclass
class HostedTools:
    transcript: Transcript
    arrival: asyncio.Condition = field(default_factory=asyncio.Condition)

    async def run(self, tool: Object, run: ToolRun) -> Transmission:
        """The n-th run gets the n-th of the tool's replies, or the last. By default it echoes."""
        replies = tool.get("replies", [{"body": run.arguments}])
        reply = replies[min(self.count_runs(run.name), len(replies) - 1)]
        self.transcript.runs.append(run)
        if together := tool.get("together"):
            await self.wait_for_runs(run.name, together)
        return delivery.raw(Reply(reply, []))

    async def wait_for_runs(self, name: str, count: int) -> None:
        """No clock decides whether calls overlap: none is answered until all have come."""
        left_waiting = self.transcript.left_waiting
        async with self.arrival:
            self.arrival.notify_all()
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if name in left_waiting else BARRIER_S):
                    await self.arrival.wait_for(lambda: self.count_runs(name) >= count)
                    return
        left_waiting.add(name)

    def count_runs(self, name: str) -> int:
        return sum(run.name == name for run in self.transcript.runs)
