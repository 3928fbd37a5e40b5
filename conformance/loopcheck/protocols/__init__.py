"""The wire forms that the mock speaks. Each has a folder here, and a line in PROTOCOLS."""

from loopcheck.protocols.chat import Chat
from loopcheck.protocols.protocol import Protocol

PROTOCOLS: list[type[Protocol]] = [Chat]


def by_route() -> dict[str, Protocol]:
    """A new one of each, for one session."""
    return {protocol.route: protocol() for protocol in PROTOCOLS}


def named(name: str) -> Protocol:
    return next(protocol() for protocol in PROTOCOLS if protocol.name == name)
