"""Do the tools that a question names exist, and take the arguments that it expects?"""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator

from loopcheck import files, schemas
from loopcheck.basics import FIXTURES, Object, as_list, as_object
from loopcheck.evals import grading
from loopcheck.evals.questions import turns

TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")


def mismatches(turn: Object, tools: dict[str, Object]) -> Iterator[str]:
    """`tools` are the agent's definitions, by name."""
    calls = turn.get("calls", [])
    named = {"calls": [call["name"] for call in calls], "forbidden": as_list(turn.get("forbidden"))}
    offer = ", ".join(tools) or "none"
    for key, names in named.items():
        for name in (name for name in names if name not in tools):
            yield f"{key} names {name!r}, which the agent does not offer. It offers: {offer}."
    if turn.get("forbidden") == "all" and not tools:
        yield "all tools are forbidden, and the agent offers none."
    for call in (call for call in calls if call["name"] in tools):
        yield from _arguments(call, as_object(tools[call["name"]].get("parameters")))


def mismatches_with_ours(questions: Object, settings: Object) -> Iterator[str]:
    """Our agents' tools are known from their settings, before any token is spent."""
    built_in = files.parse_json(files.read_text(FIXTURES / "tools.json"))
    listed = settings.get("tools", schemas.load("config")["properties"]["tools"]["default"])
    tools = {name: built_in.get(name, {}) for name in listed if isinstance(name, str)}
    tools |= {tool["name"]: tool for tool in listed if isinstance(tool, dict)}
    for question in questions["questions"]:
        name, roles, role = question["name"], settings.get("roles"), question.get("role")
        if roles is not None and role not in roles:
            yield f"{name}: its role must be one of the config's: {', '.join(roles)}."
            continue
        allowed = [] if settings.get("tool_choice") == "none" else roles[role] if roles else tools
        for place, turn in turns(question):
            yield from (f"{name}: {place}{fault}" for fault in mismatches(turn, tools))
            for tool in (call["name"] for call in turn.get("calls", [])):
                if tool in tools and tool not in allowed:
                    yield f"{name}: {place}the role or tool_choice rules out a call of {tool}."


def _arguments(call: Object, parameters: Object) -> Iterator[str]:
    known = as_object(parameters.get("properties"))
    is_closed = not parameters.get("additionalProperties", not known)
    for arguments in map(as_object, grading.choices(call.get("arguments", {}))):
        for key, wanted in arguments.items():
            if key not in known and is_closed:
                listed = ", ".join(known) or "none"
                yield f"{call['name']} has no argument {key!r}. It has: {listed}."
            elif not any(
                _fits(each, as_object(known.get(key))) for each in grading.choices(wanted)
            ):
                yield f"{call['name']} never takes {wanted!r} for {key}."


def _fits(wanted: Any, schema: Object) -> bool:
    """Only the type and the listed values, since text is compared without regard to case."""
    if "enum" in schema:
        return any(grading.matches(wanted, value) for value in as_list(schema["enum"]))
    kind = schema.get("type")
    return kind not in TYPES or Draft202012Validator.TYPE_CHECKER.is_type(wanted, kind)
