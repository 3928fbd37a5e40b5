"""A case is one scenario, in one mode, on one agent. Every report is derived from cases."""

from dataclasses import asdict, dataclass, field
from typing import Any

from loopcheck.basics import Object
from loopcheck.rules import Finding
from loopcheck.scenario import Scenario
from loopcheck.session import Exchange, Session

SHOWN_BYTES = 20_000


@dataclass
class Case:
    scenario: Scenario
    mode: str
    agent: str
    session: Session
    results: list[Object] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    stored: Object = field(default_factory=dict)
    seconds: float = 0

    @property
    def outcome(self) -> str:
        return "fail" if self.findings else "pass"

    def message_at_fault(self, finding: Finding) -> Any:
        if finding.message is None:
            return None
        if finding.request is not None:
            return self.session.exchanges[finding.request].messages[finding.message]
        messages = self.results[-1].get("messages", []) if self.results else []
        return messages[finding.message] if finding.message < len(messages) else None

    def document(self) -> Object:
        return {
            "scenario": self.scenario.name,
            "mode": self.mode,
            "agent": self.agent,
            "outcome": self.outcome,
            "seconds": round(self.seconds, 3),
            "findings": [asdict(finding) for finding in self.findings],
            "exchanges": [_exchange(exchange) for exchange in self.session.exchanges],
            "tool_runs": [
                {"name": run.name, "arguments": run.arguments} for run in self.session.runs
            ],
            "results": self.results,
        }


def _exchange(exchange: Exchange) -> Object:
    sent = exchange.sent
    body = b"".join(sent.parts)[:SHOWN_BYTES].decode(errors="replace")
    return {"request": exchange.request, "status": sent.status, "body": body, "ending": sent.ending}
