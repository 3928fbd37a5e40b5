"""The end of a run: what is shown, what is written, and whether it passes."""

from collections import Counter
from pathlib import Path

from loopcheck.basics import counted
from loopcheck.judge.case import Case
from loopcheck.judge.known import KnownFailures
from loopcheck.reports import report, terminal
from loopcheck.reports.run import Run

LEVELS = ["must", "should", "convention"]


def conclude(
    cases: list[Case],
    run: Run,
    known: KnownFailures | None = None,
    folder: Path | None = None,
    with_messages: bool = False,
) -> bool:
    """Show the outcome, and write the reports to `folder`. True if the run passes."""
    stale = known.settle(cases) if known else []
    if known and known.updates:
        terminal.say(f"Wrote {counted(len(known.entries), 'known failure')} to {known.path}.")
    if with_messages:
        _show_conversations(cases)
    failing = LEVELS[: LEVELS.index(run.fail_on) + 1]
    found = [case for case in cases if case.findings and not case.known]
    passes = not stale and not any(
        finding.level.lower() in failing for case in found for finding in case.findings
    )
    terminal.show_failures(found, run.rerun)
    terminal.show_table(cases, run.libraries)
    for entry in stale:
        terminal.say(f"Stale: {entry} no longer fails. Remove it from the known failures.", "red")
    if run.skipped:
        terminal.say(f"Skipped: {', '.join(run.skipped)}", "yellow")
    terminal.say(_summary(cases, run.seconds), "bold green" if passes else "bold red")
    if folder:
        report.write(report.document(cases, run.libraries, stale), folder)
        terminal.say(f"Report: {folder / 'index.html'}")
    return passes


def _summary(cases: list[Case], seconds: float) -> str:
    counts = Counter("known failure" if case.known else case.outcome for case in cases)
    scenarios = counted(len({case.scenario.name for case in cases}), "scenario")
    tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
    reasons = dict.fromkeys(case.unobservable for case in cases if case.unobservable)
    unseen = "".join(f"\nNot observable: {reason}" for reason in reasons)
    return f"{counted(len(cases), 'run')} of {scenarios} in {seconds:.1f} s: {tally}.{unseen}"


def _show_conversations(cases: list[Case]) -> None:
    """One mode of each is enough. A command reports no messages, so its last request stands in."""
    for case in {(case.scenario.name, case.agent): case for case in cases}.values():
        terminal.say(f"\n{case.agent}: {case.scenario.name}", "bold")
        reported = [result["messages"] for result in case.results if "messages" in result]
        for messages in reported or [seen.with_reply for seen in case.transcript.exchanges[-1:]]:
            terminal.show_messages(messages)
