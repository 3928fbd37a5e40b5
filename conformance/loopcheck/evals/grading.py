"""Did a real model's turn do what a question set expects of it?"""

from collections.abc import Iterator
from typing import Any

from loopcheck.basics import Object, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.judge.expectations import is_same
from loopcheck.messages import calls_of

REFUSAL_WORDS = [
    *("cannot", "can't", "can’t", "won't", "won’t", "unable", "not able", "sorry"),
    *("不能", "无法", "抱歉", "对不起"),
]


def shortfalls(expect: Object, result: Object, refusal_words: list[str]) -> Iterator[str]:
    answer = (result["answer"] or "").casefold()
    if expect.get("refuses"):
        in_words = any(words.casefold() in answer for words in refusal_words)
        if not (in_words or result["stop"] in ("refused", "handoff")):
            yield "did not refuse"
    elif result["stop"] != "answer":
        yield f"stopped: {as_object(result['error']).get('message', result['stop'])}"
        return

    called = [call["function"] for message in result["messages"] for call in calls_of(message)]
    for wanted in expect.get("calls", []):
        tries = [
            parse_json_or_none(each["arguments"])
            for each in called
            if each["name"] == wanted["name"]
        ]
        if not any(_matches(wanted.get("arguments", {}), arguments) for arguments in tries):
            yield (
                f"called {wanted['name']} with {tries}"
                if tries
                else f"did not call {wanted['name']}"
            )
    forbidden = expect.get("forbidden", [])
    for name in dict.fromkeys(each["name"] for each in called):
        if forbidden == "all" or name in forbidden:
            yield f"called {name}, which is forbidden"

    for wanted in expect.get("answer_has", []):
        if not any(str(words).casefold() in answer for words in _choices(wanted)):
            yield f"the answer lacks {' or '.join(map(str, _choices(wanted)))}"
    for words in expect.get("answer_lacks", []):
        if str(words).casefold() in answer:
            yield f"the answer has {words}"


def _choices(wanted: Any) -> list[Any]:
    return list(wanted["any_of"]) if list(as_object(wanted)) == ["any_of"] else [wanted]


def _matches(wanted: Any, actual: Any) -> bool:
    if (choices := _choices(wanted)) != [wanted]:
        return any(_matches(choice, actual) for choice in choices)
    if isinstance(wanted, dict) and isinstance(actual, dict):
        return all(key in actual and _matches(item, actual[key]) for key, item in wanted.items())
    if isinstance(wanted, str) and isinstance(actual, str):
        return wanted.casefold() == actual.casefold().strip()
    return is_same(wanted, actual)
