"""An agent: the loop, with each of its seams filled in from the config."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from triloop import prompt, toolset
from triloop.client import Client
from triloop.config import Config
from triloop.conversation import Conversation, Result
from triloop.loop import Loop
from triloop.reasoning import DropRejectedReasoning
from triloop.retry import Retry
from triloop.seams import Emit
from triloop.stop import BadInput
from triloop.text import is_blank, say, well_formed
from triloop.tool import Tool, execute
from triloop.tools import Tools


class Agent:
    """One conversation with a model.

    `settings` has the keys of a config file, `tools` are offered beside those that it names,
    and `emit` hears every event. Raises BadInput if the settings or tools are wrong.
    """

    def __init__(
        self,
        settings: Mapping[str, Any] | None = None,
        *,
        tools: Iterable[Tool] = (),
        emit: Emit = lambda event: None,
    ) -> None:
        config = Config.load(settings or {})
        offered = toolset.assemble(config, tools)
        send = DropRejectedReasoning(Retry(Client(config, emit), config, emit))
        self.conversation = Conversation(system={"role": "system", "content": config.system})
        self.loop = Loop(
            self.conversation,
            complete=lambda conversation: send(prompt.request(conversation, config, offered)),
            run=Tools(offered, Retry(execute, config, emit), config, emit),
            emit=emit,
            max_steps=config.max_steps,
        )

    def ask(self, question: str) -> Result:
        """Take one turn. The agent remembers it when you ask again."""
        if is_blank(question):
            raise BadInput(say("input.no_question"))
        return self.loop.ask(well_formed(question))
