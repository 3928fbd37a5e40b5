"""The tools that a config can name. Their definitions are shared data."""

from __future__ import annotations

from triloop.stop import ToolError
from triloop.support.fixtures import load
from triloop.support.json import Object
from triloop.support.text import SPACE, excerpt, is_blank, say
from triloop.tool import Function, Tool
from triloop.tools.calculator import calculate

DEFINITIONS: dict[str, Object] = load("tools")
SAMPLES = load("sample_data")


def _look_up(table: str, key: str, name: str) -> Object:
    for row in SAMPLES[table]:
        if name.strip(SPACE).lower() in (known.lower() for known in row["names"]):
            return {key: row["names"][0], "note": SAMPLES["note"], **row["facts"]}
    known = ", ".join(row["names"][0] for row in SAMPLES[table])
    raise ToolError(say("tool.not_found", name=excerpt(name), known=known))


def _last_words(text: str) -> str:
    if is_blank(text):
        raise ToolError(say("tool.blank"))
    return text


def _checklist(steps: list[Object]) -> str:
    lines = [f"[{'x' if step['done'] else ' '}] {step['step']}" for step in steps]
    return "\n".join([*lines, say("tool.plan", left=sum(not step["done"] for step in steps))])


FUNCTIONS: dict[str, Function] = {
    "get_current_weather": lambda city: _look_up("weather", "city", city),
    "get_product_price": lambda product_id: _look_up("products", "product_id", product_id),
    "calculator": calculate,
    "plan": _checklist,
    "finish": lambda answer: _last_words(answer),
    "handoff": lambda reason: _last_words(reason),
}


def tool(name: str, remember: Function) -> Tool:
    function = remember if name == "remember" else FUNCTIONS[name]
    return Tool(name=name, function=function, **DEFINITIONS[name])
