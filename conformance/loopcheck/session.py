"""The mock's side of one run of one scenario: what it has sent, and all that it has seen."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from loopcheck import render
from loopcheck.agents import MODEL
from loopcheck.basics import Object, as_list, as_object
from loopcheck.files import parse_json, parse_json_or_none
from loopcheck.history import check_request
from loopcheck.render import Transmission
from loopcheck.rules import Finding
from loopcheck.script import Reply

PARAMS = {"H1": "messages.[{}].role", "H2": "messages.[{}].tool_call_id", "H3": "messages"}
PARAMS["H4"] = PARAMS["H2"]
BARRIER_S = 8


@dataclass(frozen=True)
class Exchange:
    """`at` counts from the session's start. `reply` is None if it got none of the script."""

    turn: int
    at: float
    path: str
    authorization: str | None
    request: Any
    findings: list[Finding]
    reply: Reply | None
    sent: Transmission

    @property
    def messages(self) -> list[Object]:
        return [as_object(message) for message in as_list(as_object(self.request).get("messages"))]

    @property
    def with_reply(self) -> list[Object]:
        return self.messages + ([self.reply.message] if self.reply and not self.reply.fails else [])


@dataclass(frozen=True)
class ToolRun:
    name: str
    arguments: Any
    authorization: str | None


@dataclass
class Session:
    tools: dict[str, Object] = field(default_factory=dict)
    embeddings: Object = field(default_factory=dict)
    started: float = field(default_factory=time.monotonic)
    strays: list[str] = field(default_factory=list)
    embedded: list[Any] = field(default_factory=list)
    script: list[Reply] = field(default_factory=list)
    turn: int = -1
    exchanges: list[Exchange] = field(default_factory=list)
    runs: list[ToolRun] = field(default_factory=list)
    left_waiting: set[str] = field(default_factory=set)
    arrival: asyncio.Condition = field(default_factory=asyncio.Condition)

    def begin(self, replies: list[Reply]) -> None:
        self.turn, self.script = self.turn + 1, list(replies)

    async def handle(self, path: str, headers: Mapping[str, str], body: bytes) -> Transmission:
        route, authorization = path.partition("?")[0], headers.get("Authorization")
        if route == "/v1/chat/completions":
            return self.complete(path, authorization, body)
        if route == "/v1/models":
            model = {"id": MODEL, "object": "model", "created": 1700000000, "owned_by": "loopcheck"}
            return render.as_json({"object": "list", "data": [model]})
        if route == "/v1/embeddings":
            return self.embed(as_object(parse_json_or_none(body)))
        if (name := route.removeprefix("/tools/")) in self.tools:
            return await self.run_tool(ToolRun(name, parse_json_or_none(body), authorization))
        self.strays.append(route)
        return render.error(404, f"There is no route {route}.")

    def complete(self, path: str, authorization: str | None, body: bytes) -> Transmission:
        try:
            request = parse_json(body)
            found = check_request(request)
        except ValueError as error:
            request, found = body.decode(errors="replace"), [Finding("S1", f"Not JSON: {error}.")]
        rejection = next((finding for finding in found if finding.level == "MUST"), None)
        reply = None if rejection else self.next_reply(request)
        if reply:
            sent = render.render(reply, request)
        else:
            sent = _reject(rejection) if rejection else render.error(400, "The script has ended.")
        found = [replace(finding, request=len(self.exchanges)) for finding in found]
        exchange = Exchange(
            self.turn,
            time.monotonic() - self.started,
            path,
            authorization,
            request,
            found,
            reply,
            sent,
        )
        self.exchanges.append(exchange)
        return sent

    def next_reply(self, request: Object) -> Reply | None:
        return self.script.pop(0) if self.script else None

    def embed(self, request: Object) -> Transmission:
        """A text's vector counts each of the scenario's topics in it. The rows come last first."""
        texts = as_list(request.get("input")) or [request.get("input")]
        if not (request.get("model") and all(isinstance(text, str) and text for text in texts)):
            return render.error(400, "Embeddings need a model, and texts as their input.", "input")
        self.embedded.append(texts)
        if len(self.embedded) in self.embeddings.get("failing", []):
            return render.error(400, "The model is not loaded.")
        topics = self.embeddings.get("topics", [])
        vectors = [[*(text.count(topic) for topic in topics), 0.125] for text in texts]
        rows = [
            {"object": "embedding", "index": n, "embedding": each} for n, each in enumerate(vectors)
        ]
        usage = {"prompt_tokens": 0, "total_tokens": 0}
        return render.as_json(
            {"object": "list", "data": rows[::-1], "model": request["model"], "usage": usage}
        )

    async def run_tool(self, run: ToolRun) -> Transmission:
        """The n-th run gets the n-th of the tool's replies, or the last. By default it echoes."""
        tool = self.tools[run.name]
        replies = tool.get("replies", [{"body": run.arguments}])
        reply = replies[min(self.count_runs(run.name), len(replies) - 1)]
        self.runs.append(run)
        if together := tool.get("together"):
            await self.wait_for_runs(run.name, together)
        return render.render(Reply({"body": ""} | reply, []), {})

    async def wait_for_runs(self, name: str, count: int) -> None:
        """No clock decides whether calls overlap: none is answered until all have come."""
        async with self.arrival:
            self.arrival.notify_all()
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if name in self.left_waiting else BARRIER_S):
                    await self.arrival.wait_for(lambda: self.count_runs(name) >= count)
                    return
        self.left_waiting.add(name)

    def count_runs(self, name: str) -> int:
        return sum(run.name == name for run in self.runs)


def _reject(finding: Finding) -> Transmission:
    anywhere = None if finding.message is None else "messages.[{}]"
    param = PARAMS.get(finding.rule, anywhere)
    place = "" if finding.message is None else f" at messages[{finding.message}]"
    message = f"Rule {finding.rule}{place}: {finding.detail}"
    return render.error(400, message, param and param.format(finding.message))
