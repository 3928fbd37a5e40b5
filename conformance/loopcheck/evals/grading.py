"""Did a real model's turn do what a question set expects of it?"""

import unicodedata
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
ON_THE_ANSWER = ("answer_has", "answer_lacks", "refuses")


def observable(expect: Object, result: Object) -> tuple[Object, list[str]]:
    """The expectations that a command's result can be held to, and why the others cannot."""
    unseen = {}
    if result["stop"] == "answer" and result["answer"] is None:
        reason = "the model's last text is not in the chat's output, so the answer is unknown"
        unseen = {key: reason for key in ON_THE_ANSWER if key in expect}
    last_calls = result.get("last_calls")
    if (
        expect.get("forbidden") == "all"
        and result["stop"] == "answer"
        and last_calls == _calls(result) != []
    ):
        unseen["forbidden"] = "its only call ended the turn, and may be its way to answer"
    kept = {key: value for key, value in expect.items() if key not in unseen}
    return kept, [f"{key}: {reason}." for key, reason in unseen.items()]


def shortfalls(expect: Object, result: Object, refusal_words: list[str]) -> Iterator[str]:
    answer = folded(result["answer"] or "")
    in_words = any(folded(words) in answer for words in refusal_words)
    if expect.get("refuses"):
        if not (in_words or result["stop"] in ("refused", "handoff")):
            yield "did not refuse"
    elif result["stop"] != "answer":
        yield f"stopped: {as_object(result['error']).get('message', result['stop'])}"
        return
    elif in_words and "refuses" in expect:
        yield "refused"

    called = [as_object(call.get("function")) for call in _calls(result)]
    for wanted in expect.get("calls", []):
        tries = [
            as_object(each.get("arguments")) or parse_json_or_none(each.get("arguments") or "{}")
            for each in called
            if each.get("name") == wanted["name"]
        ]
        if not any(matches(wanted.get("arguments", {}), arguments) for arguments in tries):
            yield (
                f"called {wanted['name']} with {tries}"
                if tries
                else f"did not call {wanted['name']}"
            )
    forbidden = expect.get("forbidden", [])
    for name in dict.fromkeys(str(each.get("name")) for each in called):
        if forbidden == "all" or name in forbidden:
            yield f"called {name}, which is forbidden"

    for wanted in expect.get("answer_has", []):
        if not any(folded(words) in answer for words in choices(wanted)):
            yield f"the answer lacks {' or '.join(map(str, choices(wanted)))}"
    for words in expect.get("answer_lacks", []):
        if folded(words) in answer:
            yield f"the answer has {words}"


def _calls(result: Object) -> list[Object]:
    return [call for message in result["messages"] for call in calls_of(message)]


def folded(text: object) -> str:
    """Without differences of case, or of how an accent is stored."""
    return unicodedata.normalize("NFC", str(text).casefold())


def choices(wanted: Any) -> list[Any]:
    return list(wanted["any_of"]) if list(as_object(wanted)) == ["any_of"] else [wanted]


def matches(wanted: Any, actual: Any) -> bool:
    if (options := choices(wanted)) != [wanted]:
        return any(matches(option, actual) for option in options)
    if isinstance(wanted, list) and isinstance(actual, list):
        return len(wanted) == len(actual) and all(map(matches, wanted, actual))
    if isinstance(wanted, dict) and isinstance(actual, dict):
        return all(key in actual and matches(item, actual[key]) for key, item in wanted.items())
    if isinstance(wanted, str) and isinstance(actual, str):
        return folded(wanted).strip() == folded(actual).strip()
    return is_same(wanted, actual)
