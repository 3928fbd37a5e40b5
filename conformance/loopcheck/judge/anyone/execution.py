"""What ran at the hosted tool, and where each result went. Rules X23 to X27.

Every run gives a result with a `reading` of its own, by which it is known in a later request.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from loopcheck.basics import as_object
from loopcheck.judge import pairs
from loopcheck.judge.anyone.command import COMPLAINT
from loopcheck.judge.expectations import is_within
from loopcheck.judge.pairs import holds, spelled
from loopcheck.judge.requests import Numbered
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Call, Reply
from loopcheck.transcript import Exchange, ToolRun

STEPS_FOLLOWED = 50


@dataclass
class Ledger:
    """The calls of `tool` that the model has made, those that have yet to run, and the runs."""

    tool: str
    made: list[Call] = field(default_factory=list)
    due: list[Call] = field(default_factory=list)
    runs: list[ToolRun] = field(default_factory=list)

    def expect(self, reply: Reply) -> None:
        """A step's calls run before the next step, or never."""
        if not reply.fails:
            calls = [call for call in reply.calls if call.name == self.tool]
            self.due = [call for call in calls if call.data.get("spelled") != "cut"]
            self.made += self.due

    def enter(self, run: ToolRun, index: int | None) -> Iterator[Finding]:
        """A run that failed may be tried again."""
        self.runs.append(run)
        if call := next((call for call in self.due if _may_give(call, run)), None):
            if not run.has_failed:
                self.due.remove(call)
        elif any(call.is_ordinary and _is_run_of(call, run) for call in self.made):
            detail = (
                f"The tool ran again with {spelled(run.arguments)}, and no call asked for that."
            )
            yield Finding("X25", detail, index)
        else:
            detail = f"The tool ran with {spelled(run.arguments)}, which no whole call asked for."
            yield Finding(
                "X26", detail, index, None, [c.arguments for c in self.due], run.arguments
            )


def check(steps: Numbered, runs: list[ToolRun], tool: str) -> Iterator[Finding]:
    ledger = Ledger(tool)
    for run in (run for run in runs if steps and run.after <= steps[0][0]):
        yield from ledger.enter(run, steps[0][0])
    for (index, step), following in zip(steps[:STEPS_FOLLOWED], [*steps[1:], None], strict=False):
        next_index, after = following or (None, None)
        if step.reply:
            ledger.expect(step.reply)
        for run in runs:
            if index < run.after and (next_index is None or run.after <= next_index):
                yield from ledger.enter(run, next_index)
        if after and next_index and after.turn == step.turn and not after.is_rejected:
            yield from _results(ledger, step, after, next_index)


def _results(ledger: Ledger, step: Exchange, after: Exchange, index: int) -> Iterator[Finding]:
    if not step.reply or step.reply.fails or after.messages == step.messages:
        return
    calls = step.reply.calls
    as_text = pairs.is_told_as_text(calls, step, after)
    for call, pair in zip(calls, pairs.latest(calls, after) if calls else [], strict=True):
        own = [run for run in ledger.runs if _is_run_of(call, run)]
        if call.name != ledger.tool or not (call.is_ordinary or own):
            continue
        if as_text:
            found = _fault(call, own, [], after.prompt.text)
        elif pair and pair.result is not None:
            found = _fault(call, own, [run for run in ledger.runs if run not in own], pair.result)
        else:
            continue
        if found:
            rule, detail = found
            expected = own[-1].result if own else None
            place, actual = (pair.result_at, pair.result) if pair else (None, None)
            yield Finding(rule, detail, index, place, expected, actual)


def _fault(
    call: Call, own: list[ToolRun], others: list[ToolRun], text: str
) -> tuple[str, str] | None:
    """The rule that `text` breaks as the result of this call, and how."""
    asked = spelled(call.arguments)
    if cited := [run for run in own if _is_cited(run, text)]:
        values = [value for value in cited[0].result.values() if isinstance(value, str)]
        if missing := [value for value in values if not holds(text, value)]:
            return "X27", f"The result for {asked} has lost {spelled(missing[0])}."
        return None
    if wrong := next((run for run in others if _is_cited(run, text)), None):
        return "X24", f"The call with {asked} got the result for {spelled(wrong.arguments)}."
    if not own:
        return "X23", f"The call with {asked} has a result, but the tool never ran on that."
    if own[-1].has_failed:
        is_told = COMPLAINT.search(text) or holds(text, str(own[-1].result))
        return None if is_told else ("X23", "The tool failed, and this result does not say so.")
    if any("reading" not in as_object(run.result) and not run.has_failed for run in own):
        return None
    return "X27", f"The tool ran with {asked}, but its result is cut, changed or missing."


def _is_cited(run: ToolRun, text: str) -> bool:
    reading = as_object(run.result).get("reading")
    return isinstance(reading, str) and reading in text


def _is_run_of(call: Call, run: ToolRun) -> bool:
    """An agent may fill in defaults."""
    return bool(call.intended or call.is_ordinary) and is_within(call.intended, run.arguments)


def _may_give(call: Call, run: ToolRun) -> bool:
    """What raw `text` means is the agent's to decide, so long as it makes nothing up."""
    if "text" not in call.data:
        return _is_run_of(call, run)
    words = [
        value for value in as_object(run.arguments).values() if value and isinstance(value, str)
    ]
    return not words or any(word in str(call.data["text"]) for word in words)
