"""Reads a question set, and refuses an expectation that could never fail or never be met."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from loopcheck import files
from loopcheck.basics import CannotRun, Object, as_list, as_object
from loopcheck.evals.grading import REFUSAL_WORDS, choices, folded

LISTS = ("calls", "forbidden", "answer_has", "answer_lacks")
NUMBERS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")


def read(path: Path) -> Object:
    questions: Object = {"refusal_words": REFUSAL_WORDS} | files.read_data(path, "questions")
    refuse(path, [*_misread(path), *_faults(questions)])
    return questions


def refuse(path: Path, faults: list[str]) -> None:
    if faults:
        raise CannotRun("\n".join(f"{path}: {fault}" for fault in faults))


def turns(question: Object) -> list[tuple[str, Object]]:
    """Each turn, after the words that place it in a message."""
    listed = question.get("turns", [question])
    return [(f"turn {n}: " if len(listed) > 1 else "", turn) for n, turn in enumerate(listed, 1)]


def _faults(questions: Object) -> Iterator[str]:
    names = Counter(question["name"] for question in questions["questions"])
    yield from (f"two questions are named {name!r}." for name in names if names[name] > 1)
    if not all(words.strip() for words in questions["refusal_words"]):
        yield "refusal_words has a blank text, which would make any answer a refusal."
    for question in questions["questions"]:
        name = question["name"]
        if not any(turn.keys() & {*LISTS, "refuses"} for _, turn in turns(question)):
            yield f"{name}: it expects nothing. If any answer will do, add `refuses: false`."
        for place, turn in turns(question):
            found = [*_empties(turn), *_contradictions(turn, questions["refusal_words"])]
            yield from (f"{name}: {place}{fault}" for fault in found)


def _empties(turn: Object) -> Iterator[str]:
    if not turn["ask"].strip():
        yield "ask is blank."
    for key in (key for key in LISTS if turn.get(key) == []):
        mend = "To allow no call, write `forbidden: all`." if key == "calls" else "Remove it."
        yield f"{key} is empty, so it checks nothing. {mend}"
    for key in ("answer_has", "answer_lacks"):
        if any(not str(words).strip() for each in turn.get(key, []) for words in choices(each)):
            yield f"{key} has a blank text, which is in every answer."
    if _has_bad_choice([call.get("arguments") for call in turn.get("calls", [])]):
        yield "any_of must stand alone, and list one value or more."


def _has_bad_choice(value: Any) -> bool:
    if "any_of" in as_object(value) and (len(value) > 1 or not as_list(value["any_of"])):
        return True
    return any(map(_has_bad_choice, [*as_object(value).values(), *as_list(value)]))


def _contradictions(turn: Object, refusal_words: list[str]) -> Iterator[str]:
    calls, forbidden = turn.get("calls", []), turn.get("forbidden", [])
    for number, call in enumerate(calls):
        if forbidden == "all" or call["name"] in forbidden:
            yield f"{call['name']} must be called, and is forbidden."
        if call in calls[:number]:
            yield f"calls lists {call['name']} twice alike, and one call would meet both."
    banned = turn.get("answer_lacks", []) + (refusal_words if turn.get("refuses") is False else [])
    banned = [words for words in map(folded, banned) if words.strip()]
    for wanted in map(choices, turn.get("answer_has", [])):
        if all(any(words in folded(choice) for words in banned) for choice in wanted):
            yield f"no answer can have {wanted[0]!r} and lack what it must lack."


def _misread(path: Path) -> Iterator[str]:
    """What the parser drops or changes without a word."""
    with suppress(yaml.YAMLError):  # JSON that is indented with tabs is not YAML
        if document := yaml.compose(files.read_text(path)):
            yield from _misread_in(document, is_text=False)


def _misread_in(node: yaml.Node, is_text: bool) -> Iterator[str]:
    line = f"line {node.start_mark.line + 1}"
    if isinstance(node, yaml.MappingNode):
        keys = Counter(key.value for key, _ in node.value)
        yield from (f"{line}: {key} is given twice." for key in keys if keys[key] > 1)
        for key, value in node.value:
            yield from _misread_in(value, is_text or key.value in ("answer_has", "answer_lacks"))
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _misread_in(item, is_text)
    elif (
        is_text
        and node.tag in NUMBERS
        and str(read := yaml.safe_load(node.value)) not in node.value
    ):
        yield f"{line}: YAML reads {node.value} as {read}. Put it in quotes."
