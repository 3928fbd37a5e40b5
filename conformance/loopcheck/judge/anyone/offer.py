"""Do the tools stay on offer, each once and whole? Rules X19 and X29."""

from collections.abc import Iterator

from loopcheck.basics import Object, as_list, as_object
from loopcheck.judge.requests import Numbered
from loopcheck.rules import Finding
from loopcheck.transcript import Prompt

# No agent's step limit is lower than this.
LOWEST_STEP_LIMIT = 5


def dropped(steps: Numbered) -> Iterator[Finding]:
    """To take them away at the last step allowed is sound, so only the first few steps count."""
    had_tools = any(first.prompt.tools for _, first in steps[:1])
    for index, step in steps[1:]:
        is_early = index - steps[0][0] < LOWEST_STEP_LIMIT
        if step.reply and step.reply.data.get("without_tools"):
            yield Finding("X19", "The model wanted to make another call, and could not.", index)
        elif step.reply and is_early and had_tools and not step.prompt.tools:
            yield Finding("X19", "The first request offered tools, and this one has none.", index)


def spoiled(steps: Numbered) -> Iterator[Finding]:
    """Tools may come and go, and be described anew. But a tool needs its parameters."""
    for index, step in steps:
        names = _names(step.prompt)
        for name, tool in step.prompt.tools.items():
            at_first = _parameters(steps[0][1].prompt.tools.get(name, {}))
            if names.count(name) > 1:
                yield Finding("X29", f"It offers {name} {names.count(name)} times.", index)
            elif lost := [key for key in at_first if key not in _parameters(tool)]:
                yield Finding("X29", f"The tool {name} has lost its parameter {lost[0]}.", index)


def _names(prompt: Prompt) -> list[object]:
    tools = map(as_object, as_list(prompt.fields.get("tools")))
    return [as_object(tool.get("function")).get("name") for tool in tools]


def _parameters(tool: Object) -> Object:
    return as_object(as_object(tool.get("parameters")).get("properties"))
