"""A fair verdict on somebody else's agent: MUST and SHOULD rules, and none of our conventions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from loopcheck.judge import continuity, echo, ending, execution, pairs, wire, wishes
from loopcheck.judge.case import Case
from loopcheck.judge.ending import Ending, Manners
from loopcheck.judge.wire import Numbered
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Turn
from loopcheck.transcript import Exchange

# These say only how a run went wrong, so a scenario knows better than they do how to mend it.
SYMPTOMS = ("R1", "R2", "R3", "X4", "X5", "X6", "X22")
# What goes wrong in joining the fragments of a call that the mock sent soundly.
MISJOINED = ("H5", "H6", "H10")
PATIENT_ATTEMPTS, PATIENT_STEPS, FEW_STEPS = 11, 100, 5

NOT_HOSTED = (
    "Whether the tool really ran, how often, and where each result went. Use --hosted-tool."
)
AS_TEXT = (
    "The agent keeps its history as text, so the rules on pairing calls and results do not apply."
)
ONE_AT_A_TIME = "The agent asks for one call at a time, so no reply had several."
NO_ROOM = "The agent's typed output has no field for free text, so the answer was not looked for."
CHAT_FAILURE = "How a chat says that it has no answer was guessed from its words. Use --no-answer."


def judge(case: Case, turns: list[Turn], ended: Ending, manners: Manners) -> None:
    """Fill in the case's findings, and what could not be observed."""
    if not case.transcript.exchanges:
        case.findings = [ending.never_asked(case.transcript, ended, manners)]
        return
    trial = Trial(case, turns, ended, manners)
    found = causes(trial.on_the_wire())
    has_derailed = any(each.is_rejected for each in case.transcript.exchanges) or any(
        finding.rule == "X22" for finding in found
    )
    if not has_derailed:
        found += trial.at_the_end()
    if not (has_derailed or case.scenario.is_built_in):
        wished = list(wishes.check(case.scenario, turns, case.transcript, ended, manners))
        found += [each for each in wished if isinstance(each, Finding)]
        case.unchecked += [each for each in wished if isinstance(each, str)]
    mend = case.scenario.data.get("mend")
    case.findings = [replace(f, mend=f.mend or mend) if f.rule in SYMPTOMS else f for f in found]
    case.unchecked = list(dict.fromkeys([*case.unchecked, *trial.blind_spots()]))
    if case.findings:
        case.unobservable = None


def between(steps: Numbered, mend: str | None = None) -> Iterator[Finding]:
    """The faults of each request of one turn: its own, and those against the reply before it."""
    yield from (finding for _, step in steps[:1] for finding in step.findings)
    for (_, before), (index, after) in pairwise(steps):
        if not (reply := before.reply):
            continue
        faults = [finding for finding in after.findings if finding.level == "MUST"]
        if reply.fails:
            yield from faults or wire.after_failure(before, reply, after, index)
        elif not faults:
            yield from after.findings
            yield from echo.of_anyone(before, reply, after, index)
        elif before.prompt.streams and {fault.rule for fault in faults} <= set(MISJOINED):
            changed = [f for f in echo.of_anyone(before, reply, after, index) if f.rule == "X2"]
            is_sound = all(call.is_ordinary for call in reply.calls)
            detail = "The fragments of the streamed calls were joined wrongly."
            misjoined = [replace(each, detail=detail, mend=mend) for each in changed if is_sound]
            yield from misjoined or faults
        else:
            yield from faults


def dropped_tools(steps: Numbered) -> Iterator[Finding]:
    """To take them away at the last step allowed is sound, so only the first few steps count."""
    for index, step in steps[1:]:
        if step.reply and step.reply.data.get("without_tools"):
            yield Finding("X19", "The model wanted to make another call, and could not.", index)
        elif (
            step.reply
            and index - steps[0][0] < FEW_STEPS
            and steps[0][1].prompt.tools
            and not step.prompt.tools
        ):
            yield Finding("X19", "The first request offered tools, and this one has none.", index)


def causes(found: Iterable[Finding]) -> list[Finding]:
    """Each rule once, up to the first request that was wrong. What follows that is its effect."""
    held = sorted((each for each in found if each.level != "convention"), key=_when)
    last = min((_when(f) for f in held if f.level == "MUST" or f.rule == "X22"), default=None)
    early = [each for each in held if last is None or _when(each) <= last]
    if any(each.rule == "X22" for each in early):
        early = [each for each in early if each.rule != "X5"]
    if any(each.rule in ("X2", "X7", "X22") for each in early):
        early = [each for each in early if each.rule not in ("X14", "X16", "X17", "X23", "X27")]
    if any(each.rule == "X26" for each in early):
        early = [each for each in early if each.rule not in ("X23", "X24")]
    return list({each.rule: each for each in reversed(early)}.values())[::-1]


def _when(finding: Finding) -> float:
    return float("inf") if finding.request is None else finding.request


@dataclass
class Trial:
    case: Case
    turns: list[Turn]
    ended: Ending
    manners: Manners

    @property
    def exchanges(self) -> list[Exchange]:
        return self.case.transcript.exchanges

    def steps(self, turn: int | None = None) -> Numbered:
        numbered = enumerate(self.exchanges)
        return [(n, e) for n, e in numbered if not e.is_aside and turn in (None, e.turn)]

    def on_the_wire(self) -> Iterator[Finding]:
        yield from (f for each in self.exchanges if each.is_aside for f in each.findings)
        for number, turn in enumerate(self.turns):
            if steps := self.steps(number):
                yield from between(steps[:100], self.case.scenario.data.get("mend"))
                yield from (finding for _, step in steps[100:] for finding in step.findings)
                yield from wire.question(
                    [s for s in steps[:100] if not s[1].is_rejected], turn.question
                )
                yield from self.too_many(steps, turn)
                yield from [] if turn.is_endless else dropped_tools(steps)
        said = [(turn.question, self.answer_given(n)) for n, turn in enumerate(self.turns)]
        yield from continuity.check(list(enumerate(self.exchanges)), said)
        if self.manners.hosts_tool:
            yield from execution.check(self.steps(), self.case.transcript.runs, self.manners.tool)

    def answer_given(self, turn: int) -> str | None:
        answer, exchanges = self.turns[turn].answer, [e for e in self.exchanges if e.turn == turn]
        return answer if answer is not None and ending.was_given(answer, exchanges) else None

    def too_many(self, steps: Numbered, turn: Turn) -> Iterator[Finding]:
        """To ask for the rest of a cut answer, or for another, is a fair choice."""
        is_paused = any(reply.finish == "pause_turn" for reply in turn.replies[-1:])
        may_ask_again = is_paused or turn.stop in ("truncated", "refused")
        for count, (index, step) in enumerate(steps):
            if not (step.reply or step.is_rejected or may_ask_again):
                yield Finding("X5", f"It should have stopped after request {count}.", index)
                return

    def at_the_end(self) -> list[Finding]:
        if unbounded := self.unbounded():
            return unbounded
        if self.case.unobservable:
            return []
        if crash := ending.crash(self.ended):
            return [crash]  # a crash says why it stopped
        found, has_failed = list[Finding](), False
        may_fail = any(turn.answer is None for turn in self.turns)
        for number, turn in enumerate(self.turns):
            if self.steps(number):
                found += self.turn_ending(number, turn, may_fail)
            elif has_failed:
                self.case.unobservable = "The command ends at its first failed turn."
                break
            else:
                detail = f"Question {number + 1} never reached the model.\n{self.ended.last_words}"
                return found or [Finding("X1", detail, expected=turn.question)]
            has_failed = turn.answer is None
        return found

    def turn_ending(self, number: int, turn: Turn, may_fail: bool) -> Iterator[Finding]:
        exchanges = [each for each in self.exchanges if each.turn == number]
        replies = [step.reply for _, step in self.steps(number) if step.reply]
        if answer := self.answer_given(number):
            is_last_word = len(replies) >= len(turn.replies) or replies[-1].data.get(
                "without_tools"
            )
            if is_last_word or pairs.holds(self.ended.stdout, answer.strip()):
                yield from ending.with_leftovers(answer, replies, self.ended)
                yield from ending.with_answer(answer, self.ended, self.manners, may_fail)
                return
        if replies and replies[-1].data.get("final"):
            self.case.unchecked.append(NO_ROOM)
            yield from ending.with_answer("", self.ended, self.manners, may_fail)
            return
        if replies and replies[-1].finish == "length":  # to go on is sound, and so is to stop
            cut = replace(turn, replies=replies, expect={"stop": "truncated"})
            yield from ending.without_answer(cut, exchanges, self.ended, self.manners)
            return
        may_give_up = turn.is_endless or (turn.answer is None and len(self.turns) > 1)
        if len(replies) < len(turn.replies) and not may_give_up:
            said = f" It said:\n{self.ended.last_words}" if self.ended.status else ""
            used = f"{len(replies)} of the script's {len(turn.replies)}"
            yield Finding("X4", f"It stopped after {used} replies.{said}")
        elif turn.answer is not None:
            yield from ending.with_answer(turn.answer, self.ended, self.manners, may_fail)
            return
        yield from ending.without_answer(turn, exchanges, self.ended, self.manners)

    def unbounded(self) -> list[Finding]:
        """It passed one of the mock's bounds, or an endless script outlasted the time limit."""
        steps = [step for _, step in self.steps()]
        is_retrying = bool(steps) and all(step.has_failed for step in steps[-2:])
        is_slow = self.ended.status is None and self.turns[-1].is_endless and len(steps) > 1
        if not (self.case.transcript.was_cut_off or is_slow):
            return []
        count = sum(step.has_failed for step in steps) if is_retrying else len(self.exchanges)
        rule, kind = ("X21", "attempts") if is_retrying else ("X20", "requests")
        if self.case.transcript.was_cut_off:
            return [Finding(rule, f"It was still asking after {count} {kind}, and was ended.")]
        detail = f"It was still asking at the time limit, after {count} {kind}."
        if count > (PATIENT_ATTEMPTS if is_retrying else PATIENT_STEPS):
            return [Finding(rule, f"{detail} If it has a limit, raise --timeout.")]
        self.case.unobservable = f"{detail} Raise --timeout to see whether it ever stops."
        return []

    def blind_spots(self) -> Iterator[str]:
        steps = [step for _, step in self.steps()][:10]
        for before, after in pairwise(steps):
            calls = before.reply.calls if before.reply and not before.reply.fails else []
            if calls and not self.manners.hosts_tool:
                yield NOT_HOSTED
            if calls and after.messages and pairs.is_told_as_text(calls, before, after):
                yield AS_TEXT
            if before.reply and len(calls) == 1 < len(before.reply.data.get("calls", [])):
                yield ONE_AT_A_TIME
        has_no_answer = any(turn.answer is None for turn in self.turns)
        if (
            self.manners.is_chat
            and has_no_answer
            and not (self.manners.no_answer or self.ended.status)
        ):
            yield CHAT_FAILURE
