"""What surrounds the loop in every turn: the file, a pause, the trace, and blanking secrets."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from threading import Lock

from triloop import pause
from triloop.conversation import Result
from triloop.loop import Loop
from triloop.stop import BadInput, Stop
from triloop.storage import store
from triloop.storage.store import Save
from triloop.storage.trace import Trace
from triloop.support.cancel import Cancel, holding, scope
from triloop.support.fixtures import LIMITS
from triloop.support.secrets import Secrets
from triloop.support.text import is_blank, say, well_formed


@dataclass
class Turns:
    loop: Loop
    file: str | None
    trace: Trace
    secrets: Secrets
    one_at_a_time: Lock = field(default_factory=Lock)

    def ask(self, question: str, cancel: Cancel | None) -> Result:
        conversation, question = self.loop.conversation, _checked(question)

        def take_turn(save: Save) -> Result:
            if conversation.paused:
                save(store.record(closed := pause.abandoned(conversation.paused), {}))
                conversation.history, conversation.paused = [*conversation.history, closed], []
            return self.recorded(lambda: self.loop.ask(question), save)

        return self.alone(take_turn, cancel)

    def resume(self, decisions: Mapping[str, bool], cancel: Cancel | None) -> Result:
        conversation = self.loop.conversation

        def take_turn(save: Save) -> Result:
            calls = pause.decided_calls(conversation.paused, decisions)

            def go_on() -> Result:
                save({"decisions": dict(decisions)})  # first, so that no crash runs a tool twice
                pause.reopen(conversation)
                for message in conversation.turn:
                    self.loop.emit({"event": "message", "message": message})
                return self.loop.go_on(calls)

            return self.recorded(go_on, save)

        return self.alone(take_turn, cancel)

    def alone(self, take_turn: Callable[[Save], Result], cancel: Cancel | None) -> Result:
        """No other thread or process takes a turn of this conversation meanwhile."""
        try:
            with scope(cancel), holding(self.one_at_a_time):  # noqa: SIM117
                with store.opened(self.loop.conversation, self.file) as save:
                    return take_turn(save)
        except Stop as stop:  # cancelled before the turn began
            return Result(stop.reason)

    def recorded(self, take_turn: Callable[[], Result], save: Save) -> Result:
        conversation, blank = self.loop.conversation, self.secrets.in_data
        result = self.trace.turn(conversation, take_turn, self.loop.emit)
        conversation.turn[:], conversation.news = blank(conversation.turn), blank(conversation.news)
        try:
            save(store.record(conversation.turn, conversation.news))
        except BadInput as error:
            unsaved = {"code": "storage", "message": error.message}
            result = replace(result, stop="error", answer=None, error=unsaved, pending=[])
        return Result(**self.secrets.in_result(vars(result)))


def _checked(question: str) -> str:
    if is_blank(question):
        raise BadInput(say("input.no_question"))
    most = LIMITS["question_bytes"]
    if len(question) > most or len((question := well_formed(question)).encode()) > most:
        raise BadInput(say("input.long_question", limit=most))
    return question
