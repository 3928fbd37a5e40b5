"""The events of a streamed reply, in any protocol, as JSON objects."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from triloop.model.protocol import Unusable, without_error
from triloop.stop import Failure
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object
from triloop.support.sse import Event

DONE = "[DONE]"


def parsed(events: Iterable[Event]) -> Iterator[Object]:
    """Each has a `type`, which is by default its name. Raises Unusable for an error.

    A ping may hold anything, but to pass over a garbled event of the reply would leave a hole.
    """
    for name, data in events:
        sent = {"type": DONE} if data == DONE else json.decode_or_none(data)
        if isinstance(sent, dict) and "error" not in (name, sent.get("type")):
            yield {"type": name} | without_error(sent)
        elif isinstance(sent, dict) or re.search(PROVIDERS["reply_events"], name):
            raise Unusable(data)


@contextmanager
def forgiving_once(finished: Callable[[], object]) -> Iterator[None]:
    """Once a reply has finished, a lost connection costs only the usage."""
    try:
        yield
    except Failure as failure:
        if not (failure.temporary and finished()):
            raise
