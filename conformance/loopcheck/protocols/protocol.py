"""The seam between the mock and a wire form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from loopcheck.basics import Object
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Prompt, Transmission

Headers = Mapping[str, str] | None


class Protocol(ABC):
    """Each session has an instance of its own, which remembers what its service would.

    One that only looks on, as in a proxy or a lint, is no service: it did not make the ids in a
    request, and so refuses none for being unknown.
    """

    name: ClassVar[str]
    route: ClassVar[str]

    def __init__(self, is_service: bool = True) -> None:
        self.is_service = is_service

    @abstractmethod
    def read(self, body: Any) -> Prompt:
        """What a request means. It takes any JSON value, however malformed.

        Parts of `body` are replaced by equal parts of earlier requests, so each is held once.
        """

    @abstractmethod
    def check(self, body: Any, prompt: Prompt, headers: Headers = None) -> list[Finding]:
        """The faults of the request just read, MUST first. `message` counts in the prompt."""

    @staticmethod
    @abstractmethod
    def can_render(reply: Reply) -> bool:
        """Whether the reply means here what it means in the scenario."""

    @abstractmethod
    def render(self, reply: Reply, body: Object) -> Transmission:
        """A scripted reply, as the response to the request just read."""

    @abstractmethod
    def witness(self, body: Object, response: str) -> None:
        """Remember a real server's response to the request just read, as that server does."""

    @abstractmethod
    def reject(self, finding: Finding) -> Transmission:
        """The error with which the hosted service refuses a request that has this fault."""

    @abstractmethod
    def assemble(self, response: str) -> tuple[Object, str | None]:
        """The message and finish reason in a real server's response, plain or streamed."""
