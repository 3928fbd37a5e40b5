"""Some servers demand their reasoning back, and others reject it. Echo it until one objects."""

from __future__ import annotations

from dataclasses import dataclass

from triloop.seams import Emit, Reply, Send
from triloop.stop import Failure
from triloop.support.fixtures import PROVIDERS
from triloop.support.json import Object


@dataclass
class DropRejectedReasoning:
    send: Send
    emit: Emit

    def __call__(self, request: Object) -> Reply:
        try:
            return self.send(request)
        except Failure as failure:
            messages = [_without_reasoning(message) for message in request["messages"]]
            if failure.code != "unsupported_field" or messages == request["messages"]:
                raise
            self.emit(
                {
                    "event": "retry",
                    "reason": failure.message,
                    "wait_ms": 0,
                    "without_reasoning": True,
                }
            )
        return self.send(request | {"messages": messages})


def _without_reasoning(message: Object) -> Object:
    return {key: item for key, item in message.items() if key not in PROVIDERS["reasoning_keys"]}
