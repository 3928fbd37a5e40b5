"""A token bucket on requests, shared by every conversation with the same server and rate."""

from __future__ import annotations

import time
from dataclasses import dataclass

from triloop.config import Config
from triloop.seams import Reply, Send
from triloop.support import cancel, workers
from triloop.support.json import Object

BUCKETS: dict[object, tuple[float, float]] = {}
CHANGING = workers.lock()


@dataclass
class RateLimit:
    send: Send
    config: Config

    def __call__(self, request: Object) -> Reply:
        if per_minute := self.config.requests_per_minute:
            cancel.sleep(_take(self.config.base_url, per_minute / 60, self.config.request_burst))
        return self.send(request)


def _take(server: str, per_second: float, burst: int) -> float:
    """Take a token, on credit if there is none, and give the seconds until it is paid for."""
    with CHANGING:
        now = time.monotonic()
        tokens, then = BUCKETS.get((server, per_second, burst), (burst, now))
        tokens = min(burst, tokens + (now - then) * per_second) - 1
        BUCKETS[server, per_second, burst] = tokens, now
    return max(0, -tokens / per_second)
