"""Try again after a temporary failure. It wraps both requests and tools."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Generic, TypeVar

from triloop.config import Config
from triloop.seams import Emit, Reply
from triloop.stop import Failure
from triloop.support import cancel
from triloop.support.fixtures import LIMITS
from triloop.support.text import say

T = TypeVar("T")


@dataclass
class Retry(Generic[T]):
    attempt: Callable[..., T]
    config: Config
    emit: Emit
    sleep: Callable[[float], None] = cancel.sleep

    def __call__(self, *arguments: Any) -> T:
        wasted: Counter[str] = Counter()
        for retries in count():
            try:
                result = self.attempt(*arguments)
                break
            except Failure as failure:
                wasted = failure.usage = failure.usage + wasted
                self.wait_or_give_up(failure, retries)
        return replace(result, usage=result.usage + wasted) if isinstance(result, Reply) else result

    def wait_or_give_up(self, failure: Failure, retries: int) -> None:
        if not failure.temporary or retries == self.config.retries:
            raise failure
        if failure.wait_s > (limit := LIMITS["retry_after_s"]):
            asked = math.ceil(failure.wait_s)
            failure.message = say(
                "error.long_wait", message=failure.message, seconds=asked, limit=limit
            )
            raise failure
        backoff = min(LIMITS["backoff_s"], self.config.retry_base_s * 2**retries)
        wait_s = max(failure.wait_s, backoff * random.uniform(0.75, 1))
        self.emit({"event": "retry", "reason": failure.message, "wait_ms": round(wait_s * 1000)})
        self.sleep(wait_s)
