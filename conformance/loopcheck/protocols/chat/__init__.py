"""OpenAI's chat completions, which most other servers speak too."""

from typing import Any

from loopcheck.basics import Object, as_object
from loopcheck.protocols import delivery
from loopcheck.protocols.chat import assembly, requests, responses
from loopcheck.protocols.protocol import Protocol
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Prompt, Transmission


class Chat(Protocol):
    name = "chat"
    route = "/chat/completions"

    def read(self, body: Any) -> Prompt:
        return Prompt(as_object(body))

    def check(self, body: Any, prompt: Prompt) -> list[Finding]:
        return requests.check(body)

    def render(self, reply: Reply, body: Object) -> Transmission:
        return delivery.deliver(reply, body, responses.whole, responses.events)

    def reject(self, finding: Finding) -> Transmission:
        return requests.reject(finding)

    def assemble(self, response: str) -> tuple[Object, str | None]:
        return assembly.assemble(response)
