"""Jobs in, results out, a line each, with many conversations at once."""

from __future__ import annotations

import resource
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Condition

from triloop.cli import jobs
from triloop.cli.console import OutputGone, fields, write_json
from triloop.seams import Emit
from triloop.stop import Stop
from triloop.support import cancel, inputs, workers
from triloop.support.cancel import Cancel
from triloop.support.fixtures import LIMITS
from triloop.support.json import Object


@dataclass
class Batch:
    """A lane is the jobs of one conversation. It takes one slot, and runs them in order."""

    slots: int
    emit: Emit | None
    cancel: Cancel
    lanes: dict[object, deque[Object]] = field(default_factory=dict)
    waiting: int = 0
    answered: bool = True
    output_gone: bool = False
    changed: Condition = field(default_factory=Condition)

    def run(self, lines: Iterable[bytes], defaults: Object) -> bool:
        """`defaults` is a job without its question. True if every job was answered."""
        try:
            with cancel.scope(self.cancel), suppress(Stop):
                cancel.result(workers.start(lambda: self.read(lines, defaults)))
        finally:
            with self.changed:
                self.changed.wait_for(lambda: not self.lanes)
        if self.output_gone:
            raise OutputGone
        return self.answered and not self.cancel.is_set

    def read(self, lines: Iterable[bytes], defaults: Object) -> None:
        for number, line in enumerate(lines, start=1):
            cancel.check()
            if not inputs.is_blank_line(line):
                self.add(jobs.read(line, f"line {number}", defaults))

    def add(self, job: Object) -> None:
        lane = Path(job["conversation"]).absolute() if job.get("conversation") else object()
        with self.changed:
            self.changed.wait_for(lambda: self.has_room(lane))
            if lane in self.lanes:
                self.lanes[lane].append(job)
                self.waiting += 1
            else:
                workers.start(partial(self.work, lane, job))
                self.lanes[lane] = deque()

    def has_room(self, lane: object) -> bool:
        if lane in self.lanes:
            return self.waiting < LIMITS["waiting_jobs"]
        return len(self.lanes) < self.slots

    def work(self, lane: object, job: Object | None) -> None:
        while job is not None:
            if not self.cancel.is_set:
                self.answer(job)
            job = self.next_in(lane)

    def next_in(self, lane: object) -> Object | None:
        with self.changed:
            self.changed.notify_all()
            if self.lanes[lane]:
                self.waiting -= 1
                return self.lanes[lane].popleft()
            del self.lanes[lane]
            return None

    def answer(self, job: Object) -> None:
        result = jobs.result(job, self.emit, self.cancel)
        if result.stop != "answer":
            self.answered = False
        try:
            write_json({"id": job.get("id"), **fields(result)})
        except OutputGone:
            self.output_gone = True
            self.cancel.set()


def slots(concurrency: int) -> int:
    """No more jobs at once than there are file descriptors for."""
    spare = resource.getrlimit(resource.RLIMIT_NOFILE)[0] - LIMITS["files_reserved"]
    return max(1, min(concurrency, spare // LIMITS["files_per_job"]))
