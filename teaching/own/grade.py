"""Grades a program on a lesson and all before it, and explains the first mistake."""

import asyncio
import os
from itertools import groupby

from loopcheck.basics import CannotRun
from loopcheck.reports import terminal
from loopcheck.reports.fault import reply_line
from teaching import crash
from teaching.own.lessons import LESSONS, Check, checks_up_to
from teaching.own.mistake import Mistake
from teaching.own.program import Command
from teaching.own.session import LIMIT_S, Run, play
from teaching.own.verdict import first_mistake

NOT_STARTED = (126, 127)
# The first run may have to compile the program.
FIRST_LIMIT_S = 60


async def grade(command: Command, lesson: int) -> bool:
    if not await passes(command, checks_up_to(lesson)):
        return False
    terminal.say(f"\nLesson {lesson} is done.", "bold green")
    for page in LESSONS[lesson + 1].pages if lesson + 1 in LESSONS else []:
        terminal.say(f"Next: {page}")
    return True


async def passes(command: Command, checks: list[Check]) -> bool:
    """The first check runs alone, and the rest together. They are reported in their order."""
    slots = asyncio.Semaphore((os.cpu_count() or 1) + 1)

    async def in_turn(check: Check) -> Run:
        await asyncio.shield(first)
        async with slots:
            return await play(check, command, LIMIT_S)

    first = asyncio.create_task(play(checks[0], command, FIRST_LIMIT_S))
    tasks = [first, *(asyncio.create_task(in_turn(check)) for check in checks[1:])]
    try:
        for number, group in groupby(zip(checks, tasks, strict=True), lambda pair: pair[0].lesson):
            terminal.say(f"Lesson {number}: {LESSONS[number].title}", "bold")
            for _, task in group:
                if not report(await task, command):
                    return False
        return True
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def report(run: Run, command: Command) -> bool:
    if run.ending.status in NOT_STARTED and not run.exchanges:
        raise CannotRun(f"The command cannot be started: {run.ending.stderr.strip()}")
    if not (mistake := first_mistake(run)):
        terminal.say(f"✓ {run.check.name}", "green", indent=2)
        return True
    terminal.say(f"✗ {run.check.name}", "red", indent=2)
    terminal.say(f"\n{run.check.scenario.about}")
    _show_exchange(run, mistake)
    for name, text in {"output": run.ending.stdout, "error": run.ending.stderr}.items():
        if text.strip():
            terminal.say(f"\nYour program's standard {name}:")
            terminal.say(crash.abridged(text), "dim", indent=2)
    # After a refused request, a crash is only its effect.
    was_refused = any(exchange.is_rejected for exchange in run.exchanges)
    if not was_refused and (
        place := crash.locate(run.ending.stderr, [*command.files, command.folder])
    ):
        terminal.say(f"\n{place}", "red")
    terminal.say(f"\nWhat is wrong: {mistake.what}", "bold")
    terminal.say(f"What to do: {mistake.mend or run.check.mend}")
    for page in LESSONS[run.check.lesson].pages:
        terminal.say(f"Read: {page}", "dim")
    return False


def _show_exchange(run: Run, mistake: Mistake) -> None:
    if not run.exchanges:
        return
    index = len(run.exchanges) - 1 if mistake.request is None else mistake.request
    exchange = run.exchanges[index]
    terminal.say(f"\nIn request {index + 1}, your program sent:")
    terminal.show_messages(exchange.messages)
    if not exchange.messages:
        terminal.say(str(exchange.request)[: terminal.LINE_CHARS], indent=2)
    if exchange.is_rejected:
        terminal.say("The mock refused this request, as a real service would.")
    elif exchange.reply and exchange.reply.fails:
        is_cut = exchange.sent.status == 200
        terminal.say(f"The mock sent: {'half a reply' if is_cut else reply_line(exchange)}")
    elif exchange.reply:
        finish = f', with the finish reason "{exchange.reply.finish}"'
        terminal.say(f"The mock replied{finish if exchange.protocol == 'chat' else ''}:")
        terminal.show_messages([exchange.reply.message])
