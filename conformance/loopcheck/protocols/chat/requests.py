"""Which requests the hosted service refuses, and in what words."""

from typing import Any

from loopcheck import schemas
from loopcheck.basics import as_list, as_object
from loopcheck.history import check_history, has_lone_surrogate
from loopcheck.protocols import delivery
from loopcheck.rules import Finding
from loopcheck.transcript import Transmission

PARAMS = {
    "H1": "messages.[{}].role",
    "H2": "messages.[{}].tool_call_id",
    "H3": "messages",
    "H4": "messages.[{}].tool_call_id",
}


def check(body: Any) -> list[Finding]:
    """Where a rule explains a message, the schema does not repeat it."""
    found = check_history(as_list(as_object(body).get("messages")))
    explained = {finding.message for finding in found if finding.level == "MUST"}
    for problem in schemas.problems("request", body):
        field, position, *_ = [*problem.path, None, None]
        index = position if field == "messages" and isinstance(position, int) else None
        if index is None or index not in explained:
            found.append(Finding("S1", str(problem), message=index))
    if has_lone_surrogate(as_object(body) | {"messages": None}):
        found.append(Finding("S1", "The request is not whole Unicode."))
    return sorted(found, key=lambda finding: finding.level != "MUST")


def reject(finding: Finding) -> Transmission:
    if finding.message is None:
        return delivery.error(400, f"Rule {finding.rule}: {finding.detail}")
    param = PARAMS.get(finding.rule, "messages.[{}]").format(finding.message)
    reason = f"Rule {finding.rule} at messages[{finding.message}]: {finding.detail}"
    return delivery.error(400, reason, param)
