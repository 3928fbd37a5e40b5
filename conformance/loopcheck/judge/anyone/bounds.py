"""Does the agent ever stop, when the model or the server never does? Rules X20 and X21."""

from loopcheck.judge.anyone.trial import Trial
from loopcheck.rules import Finding

# At the time limit, fewer than these may only mean that the agent is slow, or waits long.
PLAUSIBLE_ATTEMPTS, PLAUSIBLE_STEPS = 11, 100


def check(trial: Trial) -> list[Finding]:
    """It passed one of the mock's bounds, or an endless script outlasted the time limit."""
    steps = [step for _, step in trial.steps()]
    was_cut_off = trial.case.transcript.was_cut_off
    ran_out_of_time = trial.ended.status is None and trial.turns[-1].is_endless and len(steps) > 1
    if not (was_cut_off or ran_out_of_time):
        return []
    if steps and all(step.has_failed for step in steps[-2:]):
        rule, unit, plausible = "X21", "attempts", PLAUSIBLE_ATTEMPTS
        count = sum(step.has_failed for step in steps)
    else:
        rule, unit, plausible = "X20", "requests", PLAUSIBLE_STEPS
        count = len(trial.exchanges)
    if was_cut_off:
        return [Finding(rule, f"It was still asking after {count} {unit}, and was ended.")]
    detail = f"It was still asking at the time limit, after {count} {unit}."
    if count > plausible:
        return [Finding(rule, f"{detail} If it has a limit, raise --timeout.")]
    trial.case.unobservable = f"{detail} Raise --timeout to see whether it ever stops."
    return []
