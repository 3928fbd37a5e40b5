"""The seam between the mock and a wire form."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from loopcheck.basics import Object
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Prompt, Transmission


class Protocol(ABC):
    """Each session has an instance of its own, which may remember what its service would."""

    name: ClassVar[str]
    route: ClassVar[str]

    @abstractmethod
    def read(self, body: Any) -> Prompt:
        """What a request means. It takes any JSON value, however malformed."""

    @abstractmethod
    def check(self, body: Any, prompt: Prompt) -> list[Finding]:
        """The faults of a request, MUST first. A finding's `message` counts in the prompt."""

    @abstractmethod
    def render(self, reply: Reply, body: Object) -> Transmission:
        """A scripted reply, as the response to this request."""

    @abstractmethod
    def reject(self, finding: Finding) -> Transmission:
        """The error with which the hosted service refuses a request that has this fault."""

    @abstractmethod
    def assemble(self, response: str) -> tuple[Object, str | None]:
        """The message and finish reason in a real server's response, plain or streamed."""
