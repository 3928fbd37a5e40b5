"""What a report needs to know of a run, besides its cases."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from loopcheck.judge.case import Case
from loopcheck.rules import Finding

LEVELS = ["must", "should", "convention"]


def rank(level: str) -> int:
    """The gravest level is 0."""
    return LEVELS.index(level.lower())


@dataclass(frozen=True)
class Run:
    """`libraries` has a line for each agent, and `rerun` gives the command for one case.

    `skipped` names the scenarios that `--skip` left out. `fail_on` is the lowest level of rule
    that fails the run: a stranger is never held to a convention.
    """

    libraries: Mapping[str, str]
    rerun: Callable[[Case], str]
    seconds: float = 0
    skipped: Sequence[str] = ()
    fail_on: Literal["must", "should", "convention"] = "should"

    def is_failed_by(self, case: Case, finding: Finding) -> bool:
        return finding.rule not in case.excused and rank(finding.level) <= rank(self.fail_on)

    def fails(self, case: Case) -> bool:
        return any(self.is_failed_by(case, finding) for finding in case.findings)
