"""The loop: ask the model, run the tools that it calls, and go round again."""

from __future__ import annotations

from dataclasses import dataclass

from triloop.conversation import Conversation, Result
from triloop.seams import Call, Complete, Emit, Run
from triloop.stop import Failure, Stop
from triloop.support import workers
from triloop.support.fixtures import LIMITS
from triloop.support.json import Object
from triloop.support.text import say


@dataclass
class Loop:
    conversation: Conversation
    complete: Complete
    run: Run
    emit: Emit
    max_steps: int

    def ask(self, question: str) -> Result:
        self.conversation.begin()
        self.add({"role": "user", "content": question})
        return self.go_on([])

    def go_on(self, open_calls: list[Call]) -> Result:
        try:
            self.act(open_calls or self.think())
            while True:
                self.act(self.think())
        except (Stop, Failure) as stop:
            return self.end(stop)

    def think(self) -> list[Call]:
        reply = self.complete(self.conversation)
        self.conversation.steps += 1
        self.conversation.usage += reply.usage
        if reply.message:
            self.add(reply.message)
        if reply.correction:
            self.add({"role": "user", "content": reply.correction})
        elif not reply.calls:
            raise Stop(reply.finish, reply.answer)
        return reply.calls

    def act(self, calls: list[Call]) -> None:
        last_step = self.conversation.steps >= self.max_steps
        outcomes = workers.each(lambda call: self.run(call, last_step), calls)
        for call, outcome in zip(calls, outcomes):
            self.add({"role": "tool", "tool_call_id": call.id, "content": outcome.text})
        self.conversation.count_failures(outcomes)

        for outcome in outcomes:
            if outcome.stop:
                raise outcome.stop
        if last_step:
            raise Stop("max_steps")
        if self.conversation.failed_steps == LIMITS["failed_steps"]:
            raise Stop("handoff", say("stop.handoff"))

    def end(self, stop: Stop | Failure) -> Result:
        if closing := self.conversation.closing_message(stop):
            self.add(closing)
        return self.conversation.end(stop)

    def add(self, message: Object) -> None:
        self.conversation.turn.append(message)
        self.emit({"event": "message", "message": message})
