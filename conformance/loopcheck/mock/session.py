"""The mock's side of one run of one scenario: it plays the script, and keeps the transcript."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from loopcheck import protocols
from loopcheck.basics import MODEL, Object, as_object
from loopcheck.files import parse_json, parse_json_or_none
from loopcheck.mock import embeddings
from loopcheck.mock.tools import HostedTools
from loopcheck.protocols import delivery
from loopcheck.protocols.protocol import Protocol
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Exchange, Prompt, ToolRun, Transcript, Transmission


@dataclass
class Session:
    """`tools` and `embeddings` are as in a scenario. Without `needs_v1`, a path may lack /v1."""

    tools: dict[str, Object] = field(default_factory=dict)
    embeddings: Object = field(default_factory=dict)
    needs_v1: bool = False
    transcript: Transcript = field(default_factory=Transcript)
    script: list[Reply] = field(default_factory=list)
    turn: int = -1

    def __post_init__(self) -> None:
        self.started = time.monotonic()
        self.protocols = protocols.by_route()
        self.hosted = HostedTools(self.transcript)

    @property
    def exchanges(self) -> list[Exchange]:
        return self.transcript.exchanges

    def begin(self, replies: list[Reply]) -> None:
        self.turn, self.script = self.turn + 1, list(replies)

    def next_reply(self, prompt: Prompt) -> Reply | None:
        return self.script.pop(0) if self.script else None

    async def handle(self, path: str, headers: Mapping[str, str], body: bytes) -> Transmission:
        route = path.partition("?")[0].removeprefix("/v1")
        if (protocol := self.protocols.get(route)) and (
            path.startswith("/v1") or not self.needs_v1
        ):
            return self.exchange(protocol, path, headers, body)
        if route == "/models":
            model = {"id": MODEL, "object": "model", "created": 1700000000, "owned_by": "loopcheck"}
            return delivery.as_json({"object": "list", "data": [model]})
        if route == "/embeddings":
            request = as_object(parse_json_or_none(body))
            return embeddings.embed(request, self.embeddings, self.transcript.embedded)
        if (name := route.removeprefix("/tools/")) in self.tools:
            run = ToolRun(name, parse_json_or_none(body), headers.get("Authorization"))
            return await self.hosted.run(self.tools[name], run)
        self.transcript.strays.append(path)
        return delivery.error(404, f"There is no route {path}.")

    def exchange(
        self, protocol: Protocol, path: str, headers: Mapping[str, str], body: bytes
    ) -> Transmission:
        try:
            request = parse_json(body)
        except ValueError as error:
            request, prompt = body.decode(errors="replace"), Prompt({})
            found = [Finding("S1", f"Not JSON: {error}.")]
        else:
            prompt = protocol.read(request)
            found = protocol.check(request, prompt)

        if rejection := next((finding for finding in found if finding.level == "MUST"), None):
            reply, sent = None, protocol.reject(rejection)
        elif reply := self.next_reply(prompt):
            sent = protocol.render(reply, request)
        else:
            sent = delivery.error(400, "The script has ended.")
        self.exchanges.append(
            Exchange(
                turn=self.turn,
                at=time.monotonic() - self.started,
                protocol=protocol.name,
                path=path,
                authorization=headers.get("Authorization"),
                request=request,
                prompt=prompt,
                findings=[replace(finding, request=len(self.exchanges)) for finding in found],
                reply=reply,
                sent=sent,
            )
        )
        return sent
