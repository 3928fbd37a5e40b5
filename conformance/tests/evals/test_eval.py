"""`loopcheck eval`, with the mock in the place of a real model."""

import json

import pytest
from support import CALL, loopcheck

from loopcheck.basics import FIXTURES
from loopcheck.evals import grading, offers, questions
from loopcheck.scenarios.script import Reply

SET = """
questions:
- name: rain
  turns:
  - {ask: "Paris?", calls: [{name: get_current_weather, arguments: {city: paris}}]}
  - {ask: "And so?", answer_has: [umbrella], forbidden: all}
"""
GOOD = [CALL, {"content": "Rain."}, {"content": "Take an Umbrella."}]
BAD = [{"content": "Sun."}, {"content": "Take a hat."}]


@pytest.fixture
def evaluate(built, loopcheck_mock, tmp_path):
    (tmp_path / "set.yaml").write_text("\ufeff" + SET, newline="\r\n")
    url = loopcheck_mock.base_url
    return lambda *words: loopcheck(
        "eval", "set.yaml", "--concurrency", 1, *words, cwd=tmp_path, LLM_BASE_URL=url
    )


def test_a_fall_from_the_baseline_is_a_regression(evaluate, loopcheck_mock, tmp_path):
    loopcheck_mock.script(*GOOD, *BAD)
    status, out = evaluate("--repeats", 2, "--save", "base.json")
    assert (status, "turn 1: did not call get_current_weather" in out) == (0, True), out
    figures = json.loads((tmp_path / "base.json").read_text())["questions"]
    assert figures == {"rain": {"pass_rate": 0.5, "steps": 2.5, "tokens": 37.5}}
    assert [len(body["messages"]) for body in loopcheck_mock.requests] == [2, 4, 6, 2, 4]

    loopcheck_mock.script(*GOOD, *BAD, *BAD)
    assert evaluate("--baseline", "base.json", "--agent", "elixir")[0] == 0
    assert evaluate("--baseline", "base.json")[0] == 1
    assert evaluate("--baseline", "base.json", "--tolerance", 0.5)[0] == 0


def test_with_no_baseline_a_failure_fails_and_no_reply_is_an_error(evaluate, loopcheck_mock):
    loopcheck_mock.script(*BAD, {"status": 401, "times": 2})
    assert evaluate()[0] == 1
    status, out = evaluate()
    assert (status, "LLM_API_KEY" in out) == (2, True)


@pytest.mark.parametrize(
    ("expect", "answer", "shortfalls"),
    [
        ({"refuses": True}, "抱歉，我不能。", []),
        ({"refuses": True}, "It is 1234.", ["did not refuse"]),
        ({"answer_has": [{"any_of": ["雨", "RAIN"]}, 12]}, "rain", ["the answer lacks 12"]),
        ({"refuses": False}, "I cannot.", ["refused"]),
        ({"answer_has": ["Zu\u0308rich"]}, "ZÜRICH", []),
        ({"answer_lacks": ["°"]}, "12 °C", ["the answer has °"]),
        ({"forbidden": ["calculator"]}, "x", []),
        ({"forbidden": "all"}, "x", ["called get_current_weather, which is forbidden"]),
        (
            {"calls": [{"name": "get_current_weather", "arguments": {"city": "Rome"}}]},
            "x",
            ["called get_current_weather with [{'city': 'Paris'}]"],
        ),
    ],
)
def test_each_expectation_can_fail(expect, answer, shortfalls):
    result = {"stop": "answer", "answer": answer, "messages": [Reply.read(CALL, 0).message]}
    assert list(grading.shortfalls(expect, result, grading.REFUSAL_WORDS)) == shortfalls


def test_the_starter_set_is_valid_and_a_typo_is_named(tmp_path):
    starter = questions.read(FIXTURES / "questions/starter.yaml")
    assert (len(starter["questions"]), list(offers.mismatches_with_ours(starter, {}))) == (13, [])
    (tmp_path / "set.yaml").write_text("questions: [{name: a, ask: b, answer_hass: [c]}]")
    status, out = loopcheck("eval", tmp_path / "set.yaml")
    assert (status, "questions[0]" in out, "answer_hass" in out) == (2, True, True)


def test_a_choice_works_inside_a_list_of_arguments():
    wanted = {"cities": [{"any_of": ["Paris", "巴黎"]}, "Rome"]}
    tries = [["巴黎", "rome"], ["Oslo", "Rome"], ["Paris"]]
    assert [grading.matches(wanted, {"cities": each}) for each in tries] == [True, False, False]
