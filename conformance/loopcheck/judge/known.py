"""A known-failures file: what a team has yet to mend. An entry that no longer fails is stale."""

from pathlib import Path

import yaml

from loopcheck import files
from loopcheck.basics import CannotRun
from loopcheck.judge.case import Case

HEADING = "# Known failures for loopcheck: a scenario, and the rules that it breaks.\n"

Entries = dict[str, list[str]]


class KnownFailures:
    """Made before the run, so that a bad file is refused at once.

    `names` are those of all scenarios, and `is_whole_run` says that `-k` left none out.
    """

    def __init__(self, path: Path, names: list[str], is_whole_run: bool, updates: bool) -> None:
        self.path, self.names, self.is_whole_run, self.updates = path, names, is_whole_run, updates
        self.entries = {} if updates else read(path)

    def settle(self, cases: list[Case]) -> list[str]:
        if self.updates:
            update(self.path, cases, self.is_whole_run)
            self.entries = read(self.path)
        return apply(self.entries, cases, self.is_whole_run)


def read(path: Path) -> Entries:
    if not path.exists():
        raise CannotRun(f"{path} does not exist. Create it with --update-known-failures.")
    return files.read_data(path, "known") or {}


def broken_rules(cases: list[Case]) -> Entries:
    found: Entries = {}
    for case in cases:
        rules = [*found.get(case.scenario.name, []), *(finding.rule for finding in case.findings)]
        found[case.scenario.name] = sorted(set(rules))
    return found


def apply(entries: Entries, cases: list[Case], is_whole_run: bool) -> list[str]:
    """Mark the cases whose findings are all known, and give the stale entries."""
    for case in cases:
        excused = entries.get(case.scenario.name, [])
        case.known = bool(case.findings) and all(each.rule in excused for each in case.findings)
    seen = broken_rules(cases)
    judged = {name: rules for name, rules in entries.items() if is_whole_run or name in seen}
    return [
        f"{name}: {rule}"
        for name, rules in judged.items()
        for rule in rules
        if rule not in seen.get(name, [])
    ]


def update(path: Path, cases: list[Case], is_whole_run: bool) -> None:
    """Entries for scenarios that were not selected stay."""
    entries = (read(path) if path.exists() and not is_whole_run else {}) | broken_rules(cases)
    failing = {name: rules for name, rules in entries.items() if rules}
    lines = yaml.safe_dump(failing, default_flow_style=None, allow_unicode=True) if failing else ""
    files.write_text(path, HEADING + lines)
