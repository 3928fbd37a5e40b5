"""Runs a lesson's scenarios on a working copy, and says what is still wrong."""

import os
import shlex
from dataclasses import replace

from loopcheck.basics import SOURCES
from loopcheck.drivers import agents, runner
from loopcheck.drivers.stranger import Stranger
from loopcheck.judge.case import Case
from loopcheck.reports import terminal
from loopcheck.reports.fault import message_at_fault
from loopcheck.rules import Finding
from loopcheck.scenarios import scenario
from loopcheck.transcript import Exchange
from teaching import checks
from teaching.workshop import HUNT, LESSONS, Copy

LIMIT_S = 15


async def grade(copy: Copy) -> bool:
    is_hunt = copy.lesson == HUNT
    title = "The bug hunt" if is_hunt else f"Lesson {copy.lesson}: {LESSONS[copy.lesson]['title']}"
    terminal.say(f"{title} ({copy.folder})\n", "bold")
    return show(copy, await run(copy))


async def run(copy: Copy) -> list[Case]:
    """In the lesson's order, which goes from easy to hard."""
    chosen = [scenario.select([name])[0] for name in copy.scenarios]
    if copy.is_minimal:
        await agents.prepare(copy.language)
        command = shlex.join(map(str, [SOURCES / "scripts/run", copy.file]))
        learner = Stranger(command, limit_s=LIMIT_S, name=copy.language, is_built=True)
        cases = await learner.run_all(chosen, os.cpu_count() or 1)
        for case in cases:
            found = case.findings or checks.findings(case)
            case.findings = [_for_a_learner(each, LESSONS[copy.lesson]["advice"]) for each in found]
        return cases
    await agents.prepare(copy.language, copy.folder)
    async with runner.bench(
        {copy.language: agents.launcher(copy.language, copy.folder)}, LIMIT_S
    ) as bench:
        cases = await bench.run_all(chosen)
    return sorted(cases, key=lambda case: copy.scenarios.index(case.scenario.name))


def _for_a_learner(finding: Finding, advice: dict[str, str]) -> Finding:
    """A rule's advice is for a finished agent: "catch errors" would only hide a learner's bug."""
    rule = "R1" if finding.rule == "R12" else finding.rule  # both are crashes
    return replace(finding, mend=advice.get(rule, finding.mend))


def show(copy: Copy, cases: list[Case]) -> bool:
    """One failure at a time, with the conversation that led to it. True if there is none."""
    for name in copy.scenarios:
        passed = not any(case.findings for case in cases if case.scenario.name == name)
        terminal.say(f"{'✓' if passed else '✗'} {name}", "green" if passed else "red")
    if not (case := next((case for case in cases if case.findings), None)):
        solution = copy.solution.relative_to(SOURCES)
        terminal.say(f"\nAll pass. Compare yours with {solution}.", "bold green")
        return True

    terminal.say(f"\nThe first that fails is {case.scenario.name}.", "bold")
    terminal.say(case.scenario.about)
    finding, exchanges = case.findings[0], case.transcript.exchanges
    if copy.lesson != HUNT:
        exchanges = exchanges[-1:] if finding.request is None else [exchanges[finding.request]]
    for exchange in exchanges:
        _show_exchange(exchange)
    terminal.say("")
    for each in case.findings[: 1 if copy.is_minimal else 2]:
        terminal.show_finding(each, message_at_fault(case, each), with_advice=copy.lesson != HUNT)
    return False


def _show_exchange(exchange: Exchange) -> None:
    terminal.say("\nYour agent sent:")
    terminal.show_messages(exchange.messages)
    if isinstance(exchange.request, str):
        terminal.say(exchange.request[: terminal.LINE_CHARS], indent=2)
    if not exchange.reply:
        terminal.say("The mock rejected this request.")
    elif exchange.reply.fails:
        terminal.say(f"The mock sent a fault, with the status {exchange.sent.status}.")
    else:
        terminal.say(f"The mock replied, with the finish reason {exchange.reply.finish}:")
        terminal.show_messages([exchange.reply.message])
