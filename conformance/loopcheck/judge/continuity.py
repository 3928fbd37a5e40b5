"""Is a conversation still the same one from request to request? Rules X13 to X17.

Nothing may be lost, repeated, changed or invented. To trim a long history is sound, so loss counts
only while the conversation is short.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from loopcheck.basics import Object
from loopcheck.judge.pairs import Pair, holds, pairs_in, spelled
from loopcheck.messages import calls_of, text_of
from loopcheck.rules import Finding
from loopcheck.scenarios.script import Call, Reply
from loopcheck.transcript import Exchange, Prompt

SHORT_MESSAGES, SHORT_CHARS = 8, 8000
REQUESTS_FOLLOWED = 50


@dataclass
class Said:
    """One turn, as far as it has gone. `steps` are its usable replies that had calls."""

    question: str
    steps: list[Reply] = field(default_factory=list)
    answer: str | None = None

    @property
    def size(self) -> int:
        return 1 + sum(1 + len(reply.calls) for reply in self.steps) + (self.answer is not None)


@dataclass
class Conversation:
    """What has been said so far. `given` counts the calls that a history has a right to hold."""

    first: Exchange
    before: Exchange
    turns: list[Said] = field(default_factory=list)
    given: Counter[str] = field(default_factory=Counter)
    texts: list[str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    is_tidy: bool = True

    def hear(self, reply: Reply, is_aside: bool) -> None:
        self.given.update(map(_key, reply.calls))
        self.texts.append(reply.text.strip())
        if is_aside:
            self.summaries += [reply.text] if reply.text else []
        elif reply.fails or not all(call.is_ordinary for call in reply.calls):
            self.is_tidy &= not (reply.calls or reply.text)
        elif reply.calls and not reply.data.get("final"):
            self.turns[-1].steps.append(reply)

    def may_be_trimmed(self, prompt: Prompt) -> bool:
        grown = len(self.before.prompt.text) - len(self.first.prompt.text)
        is_long = sum(turn.size for turn in self.turns) > SHORT_MESSAGES or grown > SHORT_CHARS
        return is_long or any(summary in prompt.text for summary in self.summaries)


def check(
    exchanges: list[tuple[int, Exchange]], turns: list[tuple[str, str | None]]
) -> Iterator[Finding]:
    """`turns` has each turn's question and answer, in the order of the exchanges' `turn`."""
    steps = [exchange for _, exchange in exchanges if not exchange.is_aside]
    if not steps:
        return
    conversation, turn = Conversation(steps[0], steps[0]), None
    for index, exchange in exchanges[:REQUESTS_FOLLOWED]:
        if exchange.is_rejected:
            return
        if not exchange.is_aside:
            if is_new := exchange.turn != turn:
                if turn is not None and not conversation.before.has_failed:
                    conversation.turns[-1].answer = turns[turn][1]
                conversation.turns.append(Said(turns[turn := exchange.turn][0]))
            yield from _request(conversation, exchange, index, is_new)
            conversation.before = exchange
        if exchange.reply:
            conversation.hear(exchange.reply, exchange.is_aside)


def _request(said: Conversation, now: Exchange, index: int, is_new: bool) -> Iterator[Finding]:
    kept = pairs_in(now.messages)
    if is_new:  # it may open with examples, or with a lookup of the agent's own
        keys = Counter(map(_key, kept))
        said.given.update({key: n for key, n in keys.items() if key not in said.given})
    if said.first.prompt.system_text.strip() and not now.prompt.system_text.strip():
        detail = "The first request had a system message, and this one has none."
        yield Finding("X13", detail, index, expected=said.first.prompt.system_text)
    yield from _repeated(said, now, index)
    surplus = list(_surplus(said, now, kept, index, is_new))
    if said.may_be_trimmed(now.prompt):
        yield from surplus
        return
    yield from _lost_turns(said, now, index)
    lost = list(_lost_steps(said, now, kept, index))
    if lost and surplus:
        detail = "An earlier call has been changed."
        yield Finding("X16", detail, index, kept[0].at, lost[0].expected)
    elif lost or surplus:
        yield from lost + surplus
    else:
        yield from _changed(said, now, kept, index)
        yield from _out_of_order(said, now, kept, index)


def _repeated(said: Conversation, now: Exchange, index: int) -> Iterator[Finding]:
    at_first = said.first.messages
    for place, message in enumerate(now.messages):
        role, text = message.get("role"), text_of(message).strip()
        if role == "user":
            times = sum(turn.question in text for turn in said.turns)
        elif role == "assistant":
            times = 0 if calls_of(message) or not text else said.texts.count(text)
        else:
            times = role != "tool" and message == at_first[0]
        is_doubled = role == "user" and times == 1 and message in now.messages[place - 1 : place]
        allowed = times + max(0, at_first.count(message) - (role != "assistant"))
        if times and (is_doubled or now.messages[: place + 1].count(message) > allowed):
            yield Finding("X15", f"This {role} message is in the history already.", index, place)
            return


def _lost_turns(said: Conversation, now: Exchange, index: int) -> Iterator[Finding]:
    """An earlier turn's calls may go, and so may a turn that failed."""
    texts = [spelled(message) for message in now.messages]
    for turn in (turn for turn in said.turns if turn.answer is not None):
        asked = [n for n, text in enumerate(texts) if holds(text, turn.question)]
        if not asked:
            yield Finding("X14", "An earlier question is gone.", index, expected=turn.question)
        elif not any(holds(text, str(turn.answer).strip()) for text in texts):
            following = now.messages[asked[0] + 1 :][:1]
            if any(each.get("role") == "assistant" and not calls_of(each) for each in following):
                detail = "An earlier answer has been changed."
                yield Finding("X16", detail, index, asked[0] + 1, turn.answer)
            else:
                yield Finding("X14", "An earlier answer is gone.", index, expected=turn.answer)


def _lost_steps(
    said: Conversation, now: Exchange, kept: list[Pair], index: int
) -> Iterator[Finding]:
    """Of a history kept as text, only the arguments can be looked for."""
    calls = [call for reply in said.turns[-1].steps for call in reply.calls]
    if kept or any(map(calls_of, said.before.messages)):
        gone = list(Counter(map(_key, calls)) - Counter(map(_key, kept)))
    else:
        values = [str(value) for call in calls for value in call.intended.values()]
        told = [value for value in values if holds(said.before.prompt.text, value)]
        gone = [value for value in told if not holds(now.prompt.text, value)]
    if gone:
        size = sum(turn.size for turn in said.turns)
        detail = f"An earlier step is gone, though the conversation has only {size} messages."
        yield Finding("X14", detail, index, expected=gone[0])


def _surplus(
    said: Conversation, now: Exchange, kept: list[Pair], index: int, is_new: bool
) -> Iterator[Finding]:
    """After an odd or broken reply there is no telling what a history ought to hold."""
    if not said.is_tidy:
        return
    seen = Counter[str]()
    for pair in kept:
        seen[key := _key(pair)] += 1
        if key not in said.given:
            yield Finding("X17", f"The model never called {key}.", index, pair.at)
            return
        if seen[key] > said.given[key]:
            yield Finding("X15", f"The call {key} is in the history already.", index, pair.at)
            return
    for place, message in enumerate(now.messages if kept and not is_new else []):
        if _is_made_up(message, said):
            yield Finding("X17", "The model never said this.", index, place)
            return


def _is_made_up(message: Object, said: Conversation) -> bool:
    if message.get("role") != "assistant" or calls_of(message) or message in said.before.messages:
        return False
    return not any(text and text in text_of(message) for text in said.texts)


def _changed(said: Conversation, now: Exchange, kept: list[Pair], index: int) -> Iterator[Finding]:
    if now.turn == said.before.turn:
        for old in pairs_in(said.before.messages):
            alike = [pair for pair in kept if _key(pair) == _key(old)]
            if alike and all(pair.result != old.result for pair in alike):
                detail, new = "An earlier result has been changed.", alike[0]
                yield Finding("X16", detail, index, new.result_at, old.result, new.result)
                return
    answers = [turn.answer.strip() for turn in said.turns if turn.answer]
    for place, message in enumerate(now.messages):
        if message.get("role") in ("user", "system") and text_of(message).strip() in answers:
            detail = f"The model's answer has become a {message['role']} message."
            yield Finding("X16", detail, index, place)
            return


def _out_of_order(
    said: Conversation, now: Exchange, kept: list[Pair], index: int
) -> Iterator[Finding]:
    """Each thing that was said must be found at or after the place of the one before it."""

    def places_of(text: str) -> list[int]:
        return [
            n for n, message in enumerate(now.messages) if holds(spelled(message), text.strip())
        ]

    *earlier, current = said.turns
    texts = [text for turn in earlier if turn.answer for text in (turn.question, turn.answer)]
    wanted = [places_of(text) for text in (*texts, current.question)]
    wanted += [[p.at for p in kept if _key(p) == _key(reply.calls[0])] for reply in current.steps]
    reached = 0
    for places in filter(None, wanted):
        if places[-1] < reached:
            yield Finding("X16", "This message is out of its order.", index, places[-1])
            return
        reached = next(place for place in places if place >= reached)


def _key(call: Call | Pair) -> str:
    """Ids are left out, since an agent may give its own."""
    return f"{call.name} {spelled(call.arguments)}"
