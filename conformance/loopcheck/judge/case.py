"""A case is one scenario, in one mode, on one agent. Every report is derived from cases."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Any

from loopcheck.basics import Object
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Scenario
from loopcheck.transcript import Exchange, Transcript

SHOWN_BYTES, BODY_CHARS = 20_000, 300
WAIT = re.compile("retry-after", re.IGNORECASE)
# The first that applies names a case's outcome. What breaks only conventions "differs".
OUTCOMES = [
    ("illegal history", ["S1", "S3", *(f"H{n}" for n in range(1, 12)), "X2", "X3", "X7"]),
    ("changed history", ["X13", "X14", "X15", "X16", "X17", "X18", "X19"]),
    ("wrong tool run", ["X23", "X24", "X25", "X26", "X27"]),
    ("crash", ["R1", "R12"]),
    ("wrong answer", ["X1", "R2", "R3", "R11"]),
    ("clean refusal", ["X4"]),
    ("needless request", ["X5", "X6", "X20", "X21", "X22"]),
    ("unmet expectation", ["X28"]),
]


@dataclass
class Case:
    """`unobservable` says why nothing could be judged, and `unchecked` why some rules could not."""

    scenario: Scenario
    mode: str
    agent: str
    transcript: Transcript
    results: list[Object] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    stored: Object = field(default_factory=dict)
    seconds: float = 0
    unobservable: str | None = None
    unchecked: list[str] = field(default_factory=list)
    known: bool = False

    @property
    def outcome(self) -> str:
        if self.unobservable:
            return "not observable"
        broken = {finding.rule for finding in self.findings}
        return next(
            (name for name, rules in OUTCOMES if broken & set(rules)),
            "differs" if broken else "pass",
        )

    def message_at_fault(self, finding: Finding) -> Any:
        if finding.message is None:
            return None
        if finding.request is not None:
            return self.transcript.exchanges[finding.request].messages[finding.message]
        messages = self.results[-1].get("messages", []) if self.results else []
        return messages[finding.message] if finding.message < len(messages) else None

    def reply_before_finding(self) -> str | None:
        """What the mock had last sent from its script when the first finding arose."""
        before = self.transcript.exchanges[: self.findings[0].request]
        if not before or not (reply := before[-1].reply):
            return None
        if not reply.fails:
            return f"{json.dumps(reply.message, ensure_ascii=False)}, finish_reason {reply.finish}"
        sent = before[-1].sent
        body = " ".join(b"".join(sent.parts).decode(errors="replace").split())
        waits = [f"{name}: {value}" for name, value in sent.headers.items() if WAIT.match(name)]
        return " ".join([str(sent.status or "nothing"), *waits, body[-BODY_CHARS:]]).strip()

    def document(self) -> Object:
        return {
            "scenario": self.scenario.name,
            "mode": self.mode,
            "agent": self.agent,
            "outcome": self.outcome,
            "unobservable": self.unobservable,
            "unchecked": self.unchecked,
            "known": self.known,
            "seconds": round(self.seconds, 3),
            "findings": [asdict(each) | {"mend": each.advice} for each in self.findings],
            "exchanges": [_exchange(exchange) for exchange in self.transcript.exchanges],
            "tool_runs": [
                {"name": run.name, "arguments": run.arguments} for run in self.transcript.runs
            ],
            "results": self.results,
        }


def _exchange(exchange: Exchange) -> Object:
    sent = exchange.sent
    body = b"".join(sent.parts)[:SHOWN_BYTES].decode(errors="replace")
    return {"request": exchange.request, "status": sent.status, "body": body, "ending": sent.ending}
