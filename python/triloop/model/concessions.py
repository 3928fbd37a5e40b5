"""When a server rejects something that the agent added by itself, ask again without it.

Some servers demand their reasoning back, and others reject it. So it is with a few fields too.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from triloop.config import Config
from triloop.model.errors import Rejection
from triloop.seams import Emit, Reply, Send
from triloop.support import json
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object


@dataclass
class Concede:
    """`outline` gives a request's fields as they are sent. A reply tells what was `conceded`."""

    send: Send
    outline: Callable[[Object], Object]
    config: Config
    emit: Emit

    def __call__(self, request: Object) -> Reply:
        try:
            return replace(self.send(request), conceded=request.get("conceded", {}))
        except Rejection as rejection:
            if changes := self.changes(request, rejection.fields):
                milder = request | {"conceded": request.get("conceded", {}) | changes}
                how: Object = {"changes": changes}
            else:
                milder, how = _without_reasoning(request), {"without_reasoning": True}
                if "reasoning" not in rejection.fields or milder == request:
                    raise
            self.emit({"event": "retry", "reason": rejection.message, "wait_ms": 0, **how})
        return self(milder)

    def changes(self, request: Object, rejected: list[str]) -> Object:
        """In the form of `extra_body`. What that sets is the user's, and is never changed."""
        sent = json.without(self.outline(request), *self.config.extra_body)
        changes: Object = {}
        for field, other_name in PROVIDERS["concessions"][self.config.protocol].items():
            if field in rejected and field in sent:
                changes |= {field: None} | ({other_name: sent[field]} if other_name else {})
        return changes


def _without_reasoning(request: Object) -> Object:
    keys = ["thoughts", *PROVIDERS["reasoning_keys"]]
    return request | {"messages": [json.without(each, *keys) for each in request["messages"]]}
