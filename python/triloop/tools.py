"""The `run` seam: one call in, text for the model out, whatever goes wrong."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from triloop import arguments, json
from triloop.config import Config
from triloop.fixtures import LIMITS
from triloop.json import Object
from triloop.seams import Call, Emit, Outcome
from triloop.stop import Failure, Stop, ToolError
from triloop.text import cut, excerpt, say, well_formed
from triloop.tool import Tool


@dataclass
class Tools:
    offered: list[Tool]
    execute: Callable[[Tool, Object], str]
    config: Config
    emit: Emit

    def __call__(self, call: Call, last_step: bool) -> Outcome:
        try:
            tool = self.permit(call, last_step)
            result = self.execute(tool, arguments.checked(tool.parameters, call.arguments))
        except Failure as failure:
            if failure.__cause__:
                self.emit({"event": "fault", "name": call.name, "detail": repr(failure.__cause__)})
            message = cut(well_formed(failure.message), LIMITS["tool_error_chars"])
            return Outcome(json.encode({"error": message}), failed=True)
        if tool.ends:
            return Outcome(say("tool.done"), stop=Stop(tool.ends, result))
        return Outcome(cut(result, self.config.tool_result_chars))

    def permit(self, call: Call, last_step: bool) -> Tool:
        tool = next((tool for tool in self.offered if tool.name == call.name), None)
        if last_step and not (tool and tool.ends):
            raise ToolError(say("tool.not_run"))
        if self.config.tool_choice == "none":
            raise ToolError(say("tool.turned_off"))
        if not tool:
            names = ", ".join(tool.name for tool in self.offered)
            raise ToolError(say("tool.unknown", name=excerpt(call.name), tools=names))
        return tool
