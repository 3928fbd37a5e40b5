"""An agent: the loop, with each of its seams filled in from the config."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from threading import Lock
from typing import Any

from triloop.answer import CheckedAnswers
from triloop.config import Config
from triloop.conversation import Conversation, Result
from triloop.loop import Loop
from triloop.memory.memory import Memory
from triloop.memory.tokens import Meter
from triloop.model.budget import Budget
from triloop.model.cache import CachedReplies, CachedResults
from triloop.model.chat.chat import CHAT
from triloop.model.client import Client
from triloop.model.concessions import Concede
from triloop.model.messages.messages import MESSAGES
from triloop.model.rate import RateLimit
from triloop.model.responses.responses import RESPONSES
from triloop.model.retry import Retry
from triloop.seams import Complete, Emit, Run, Send
from triloop.stop import BadInput, Stop
from triloop.storage import facts, store
from triloop.storage.trace import AsSent, Timed, Trace
from triloop.support.cancel import Cancel, holding, scope
from triloop.support.fixtures import LIMITS
from triloop.support.secrets import Blanked, Secrets
from triloop.support.text import is_blank, say, well_formed
from triloop.tool import Tool, execute
from triloop.tools import guard, toolset
from triloop.tools.tools import Tools

PROTOCOLS = {protocol.name: protocol for protocol in (CHAT, RESPONSES, MESSAGES)}


class Agent:
    """One conversation with a model. Raises BadInput if a setting, tool or file is wrong.

    `settings` has the keys of a config file, and `tools` are offered beside those that it names.
    `emit` hears every event, and `approve` is asked about each call that needs a person's yes.
    `conversation` and `trace` are paths; they, `user` and `role` are as on the command line.
    """

    def __init__(
        self,
        settings: Mapping[str, Any] | None = None,
        *,
        tools: Iterable[Tool] = (),
        emit: Emit = lambda event: None,
        approve: guard.Approve = lambda name, arguments: False,
        conversation: str | None = None,
        trace: str | None = None,
        user: str | None = None,
        role: str | None = None,
    ) -> None:
        config = Config.load(settings or {}, user, role)
        offered = toolset.assemble(config, tools, remember=partial(facts.remember, config))
        facts.load(config)  # a damaged file is refused now
        self.file, self.taking_turn = conversation, Lock()
        self.secrets = Secrets(config.secrets)
        self.trace = Trace(trace, conversation, config, emit)
        self.events = events = Blanked(self.trace, self.secrets)
        self.conversation = Conversation(system={"role": "system", "content": config.system})
        self.answers = answers = CheckedAnswers(config.answer_schema)
        self.loop = Loop(
            self.conversation,
            complete=answers.in_replies(_complete(config, offered, events)),
            run=answers.in_calls(_run(guard.Guard(offered, config, approve), config, events)),
            emit=events,
            max_steps=config.max_steps,
        )

    def ask(self, question: str, cancel: Cancel | None = None) -> Result:
        """Take one turn. The agent remembers it when you ask again.

        Setting `cancel` ends the turn. Threads that share an agent take their turns one by one.
        """
        take_turn = partial(self._take_turn, _checked(question))
        try:
            with scope(cancel), holding(self.taking_turn):
                if self.file:
                    return store.around(take_turn, self.conversation, self.file)
                return take_turn()
        except Stop as stop:  # cancelled before the turn began
            return Result(stop.reason)

    def _take_turn(self, question: str) -> Result:
        conversation, blank = self.conversation, self.secrets.in_data
        result = self.trace.turn(conversation, lambda: self.loop.ask(question), self.events)
        conversation.turn[:], conversation.news = blank(conversation.turn), blank(conversation.news)
        return self.answers.with_value(Result(**self.secrets.in_result(vars(result))))


def _checked(question: str) -> str:
    if is_blank(question):
        raise BadInput(say("input.no_question"))
    most = LIMITS["question_bytes"]
    if len(question) > most or len((question := well_formed(question)).encode()) > most:
        raise BadInput(say("input.long_question", limit=most))
    return question


def _complete(config: Config, offered: list[Tool], emit: Emit) -> Complete:
    def reliably(attempt: Send) -> Send:
        return Retry(RateLimit(Timed(attempt, emit), config), config, emit)

    client = Client(PROTOCOLS[config.protocol], config, emit)
    send = Concede(reliably(Meter(client.complete, config)), client.outline, config, emit)
    memory = Memory(
        send=CachedReplies(send, config, emit),
        embed=reliably(client.embed),
        facts=partial(facts.load, config),
        tools=offered,
        config=config,
        emit=AsSent(emit, client.outline),
    )
    return Budget(memory, config)


def _run(checks: guard.Guard, config: Config, emit: Emit) -> Run:
    return Tools(checks, CachedResults(Retry(execute, config, emit), config), config, emit)
