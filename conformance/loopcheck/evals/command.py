"""Anybody's agent on a question: what each turn came to, by the wire and by what it printed."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from loopcheck.basics import Object, as_list, as_object
from loopcheck.drivers import agents
from loopcheck.drivers.command import execute
from loopcheck.files import parse_json_or_none
from loopcheck.messages import calls_of, text_of
from loopcheck.mock import recording
from loopcheck.mock.proxy import Recorder
from loopcheck.transcript import Exchange


@dataclass(frozen=True)
class Command:
    """`no_answer` matches what it prints when it has no answer."""

    line: str
    model: str
    limit_s: float
    chat: bool = False
    no_answer: re.Pattern[str] | None = None

    def obstacle(self, question: Object, asks: list[str]) -> str | None:
        """Why this question cannot be put to the command."""
        if "role" in question:
            return "A command cannot be given a role."
        if len(asks) > 1 and not self.chat:
            return "It has several turns, which needs --chat."
        if self.chat and any(re.search("[\r\n]", ask.strip()) for ask in asks):
            return "It has several lines, and --chat sends one line for a turn."
        return None

    async def ask(self, asks: list[str], url: str, recorder: Recorder) -> list[Object]:
        """A result for each turn, shaped as our own agents' are."""
        asks = [ask.strip() for ask in asks] if self.chat else asks
        env = agents.environment(f"{url}/v1", self.model)
        ending = await execute(self.line, asks if self.chat else asks[0], env, self.limit_s)

        results = [_on_the_wire(each) for each in _by_turn(recorder.exchanges, asks)]
        printed = _readable(ending.stdout)
        said = f" It said:\n{ending.last_words}" if ending.last_words else ""
        if not recorder.exchanges:
            _fail(results[0], recorder.why_nothing_came + said)
        elif ending.status is None:
            _fail(results[-1], "It was still running at the time limit (see --timeout).")
        elif ending.status:
            _fail(results[-1], f"It exited with {ending.status}.{said}")
        elif len(asks) == 1 and (not printed or self.says_no_answer(ending.stdout)):
            _fail(results[-1], f"It printed no answer.{said}")
        for result in (result for result in results if result["stop"] == "answer"):
            if len(asks) == 1:
                result["answer"] = printed
            elif not result["answer"] or result["answer"] not in printed:
                # A chat's output does not show where one answer ends, so the wire has to.
                result["answer"] = None
        return results

    def says_no_answer(self, output: str) -> bool:
        return bool(self.no_answer and self.no_answer.search(output))


def _fail(result: Object, cause: str) -> None:
    """The model's own refusal or cut explains the command's ending, and so stands."""
    if result["stop"] in ("answer", "error"):
        earlier = f"{result['error']['message']} " if result["error"] else ""
        result |= {"stop": "error", "answer": None, "error": {"message": earlier + cause}}


def _by_turn(exchanges: list[Exchange], asks: list[str]) -> list[list[Exchange]]:
    """A turn begins with the request that brings its question."""
    turns: list[list[Exchange]] = [[] for _ in asks]
    number, seen = 0, Counter[str]()
    for exchange in recording.steps(exchanges):
        texts = Counter(exchange.prompt.user_texts)
        following = asks[number + 1 : number + 2] if turns[number] else []
        number += any(ask in text for ask in following for text in texts - seen)
        turns[number].append(exchange)
        seen = Counter() if recording.ends_a_turn(exchange) else texts
    return turns


def _on_the_wire(exchanges: list[Exchange]) -> Object:
    replies = [reply for reply in map(recording.reply_in, exchanges) if reply]
    result: Object = {"stop": "error", "answer": None, "error": None, "usage": None}
    result |= {"messages": [message for message, _ in replies], "steps": len(replies)}
    if not exchanges:
        return result | {"error": {"message": "The question never reached the model."}}
    if not (last := recording.reply_in(exchanges[-1])):
        return result | {"error": {"message": recording.failure_in(exchanges[-1])}}
    message, finish = last
    if stop := recording.STOPS.get(finish):
        return result | {"stop": stop}
    answer = "" if calls_of(message) else _readable(text_of(message))
    return result | {"stop": "answer", "answer": answer, "last_calls": calls_of(message)}


def _readable(output: str) -> str:
    """JSON, whole or a line at a time, stands for the values in it."""
    parts = [output] if _values(parse_json_or_none(output)) else output.split("\n")
    texts = ("\n".join(_values(parse_json_or_none(part))) or part for part in parts)
    return "\n".join(texts).strip()


def _values(value: Any, is_outermost: bool = True) -> list[str]:
    """A line that is only a number is left as it was written."""
    if isinstance(value, dict | list):
        items = [*as_object(value).values(), *as_list(value)]
        return [text for item in items for text in _values(item, is_outermost=False)]
    is_kept = isinstance(value, str) or (value is not None and not is_outermost)
    return [str(value)] if is_kept else []
