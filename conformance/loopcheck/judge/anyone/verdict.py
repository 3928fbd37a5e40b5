"""The verdict on one run of a command: first what it sent, and then how it ended."""

from collections.abc import Iterator
from dataclasses import replace

from loopcheck.judge.anyone import bounds, continuity, ending, execution, output, steps, wishes
from loopcheck.judge.anyone.blind_spots import blind_spots
from loopcheck.judge.anyone.causes import causes
from loopcheck.judge.anyone.conversation import Said
from loopcheck.judge.anyone.trial import Trial
from loopcheck.rules import Finding

# These say only how a run went wrong, so a scenario knows better than they do how to mend it.
SYMPTOMS = {
    "R1",  # it crashed
    "R2",  # the answer is wrong
    "R3",  # the answer is incomplete
    "X4",  # it gave up
    "X5",  # it went on for too long
    "X6",  # it retried too soon
    "X22",  # it threw a usable reply away
}


def judge(trial: Trial) -> None:
    """Fill in the case's findings, and what could not be observed."""
    case = trial.case
    if not trial.exchanges:
        case.findings = [output.never_asked(case.transcript, trial.ended, trial.manners)]
        return
    found = causes(_on_the_wire(trial))
    if not _has_left_the_script(trial, found):
        found += bounds.check(trial) or ending.check(trial)
        found += _wishes(trial)
    mend = case.scenario.data.get("mend")
    case.findings = [replace(f, mend=f.mend or mend) if f.rule in SYMPTOMS else f for f in found]
    case.unchecked = list(dict.fromkeys([*case.unchecked, *blind_spots(trial)]))
    if case.findings:
        case.unobservable = None


def _on_the_wire(trial: Trial) -> Iterator[Finding]:
    yield from (found for each in trial.exchanges if each.is_aside for found in each.findings)
    for number, turn in enumerate(trial.turns):
        yield from steps.check(trial.steps(number), turn, trial.case.scenario.data.get("mend"))
    said = [Said(turn.question, trial.answer_given(n)) for n, turn in enumerate(trial.turns)]
    yield from continuity.check(list(enumerate(trial.exchanges)), said)
    if trial.manners.hosts_tool:
        yield from execution.check(trial.steps(), trial.case.transcript.runs, trial.manners.tool)


def _has_left_the_script(trial: Trial, found: list[Finding]) -> bool:
    """After a rejected request or a discarded reply, no ending would tell anything new."""
    is_rejected = any(each.is_rejected for each in trial.exchanges)
    return is_rejected or any(finding.rule == "X22" for finding in found)


def _wishes(trial: Trial) -> list[Finding]:
    case = trial.case
    if case.scenario.is_built_in:
        return []
    seen = list(wishes.check(trial))
    case.unchecked += [each for each in seen if isinstance(each, str)]
    return [each for each in seen if isinstance(each, Finding)]
