"""An answer that must be JSON, and fit `answer_schema`. One that does not is sent back."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from triloop.conversation import Conversation, Result
from triloop.seams import Call, Complete, Outcome, Reply, Run
from triloop.support import json
from triloop.support.json import Object
from triloop.support.schema import problems, summary
from triloop.support.text import say


@dataclass(frozen=True)
class ResultWithValue(Result):
    """`value` is the answer as JSON, or None if the turn had no answer."""

    value: Any = None


@dataclass
class CheckedAnswers:
    """Wraps `complete` for an answer in text, and `run` for one that comes through a tool."""

    schema: Object | None

    def in_replies(self, complete: Complete) -> Complete:
        def checked(conversation: Conversation) -> Reply:
            reply = complete(conversation)
            return (
                reply if reply.calls else replace(reply, correction=self.correction(reply.answer))
            )

        return checked

    def in_calls(self, run: Run) -> Run:
        def checked(call: Call, last_step: bool) -> Outcome:
            outcome = run(call, last_step)
            answer = stop.answer if (stop := outcome.stop) and stop.reason == "answer" else None
            correction = self.correction(answer)
            return Outcome(json.encode({"error": correction})) if correction else outcome

        return checked

    def correction(self, answer: str | None) -> str | None:
        if self.schema is None or answer is None:
            return None
        try:
            found = summary(problems(self.schema, json.decode(answer), "answer"))
        except ValueError:
            found = say("answer.not_json")
        return say("answer.correction", problems=found) if found else None

    def with_value(self, result: Result) -> Result:
        if self.schema is None:
            return result
        value = json.decode_or_none(result.answer or "") if result.stop == "answer" else None
        return ResultWithValue(**vars(result), value=value)
