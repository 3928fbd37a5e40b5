"""`loopcheck eval --command`."""

import json
import shlex
import sys
from pathlib import Path

import pytest
from support import ANSWER, CALL

AGENT = shlex.join([sys.executable, str(Path(__file__).with_name("small_agent.py"))])
PARIS = "calls: [{name: get_current_weather, arguments: {city: Paris}}]"
FINAL = {"calls": [{"name": "final_answer", "arguments": {"answer": "An umbrella."}}]}
TITLE = {"content": "On hats"}
CHAT = f"""
questions:
- name: q
  turns:
  - {{ask: "Paris?", {PARIS}, answer_has: [umbrella]}}
  - {{ask: "Paris?", forbidden: all, answer_has: [still], answer_lacks: [umbrella, hats]}}
"""


def one(keys):
    return f"questions: [{{name: q, ask: \"$(date) 'Paris'?\", {keys}}}]"


def test_a_command_is_graded_saved_and_compared(run_eval, loopcheck_mock, tmp_path):
    text = one(f"{PARIS}, answer_has: [umbrella]")
    loopcheck_mock.script(CALL, ANSWER, {"content": "A hat."}, {"content": "A hat."})
    status, out = run_eval(text, "--command", AGENT, "--repeats", "2", "--save", "base.json")
    assert (status, "q (1×): did not call get_current_weather" in out) == (0, True), out
    saved = json.loads((tmp_path / "base.json").read_text())["questions"]
    assert saved == {"q": {"pass_rate": 0.5, "steps": 1.5}}
    first = loopcheck_mock.requests[0]
    assert (first["model"], first["messages"][0]["content"]) == (
        "the-users-model",
        "$(date) 'Paris'?",
    )
    assert run_eval(text, "--command", AGENT, "--baseline", "base.json")[0] == 1


def test_a_question_that_the_baseline_lacks_must_pass(run_eval, loopcheck_mock):
    loopcheck_mock.script(ANSWER | {"times": 3})
    assert run_eval(one("refuses: false"), "--command", AGENT, "--save", "base.json")[0] == 0
    more = one("refuses: false}, {name: new, ask: b, answer_has: [hat]")
    status, out = run_eval(more, "--command", AGENT, "--baseline", "base.json")
    assert (status, out.splitlines()[-1]) == (1, "Failed: new")


@pytest.mark.parametrize(
    ("setting", "keys", "replies", "status", "said"),
    [
        (
            "PRINTS={json}",
            "answer_has: [雨], answer_lacks: [answer]",
            [{"content": "有雨"}],
            0,
            "1/1",
        ),
        ("PRINTS=Done", "answer_has: [umbrella]", [ANSWER], 1, "the answer lacks umbrella"),
        ("PRINTS=", "answer_lacks: [hat]", [ANSWER], 1, "It printed no answer"),
        ("PRINTS=Sorry!", "refuses: true", [ANSWER], 1, "did not refuse"),
        ("PRINTS=", "refuses: true", [{"content": "No", "finish": "content_filter"}], 0, "1/1"),
        ("", "answer_has: [half]", [{"content": "Half", "finish": "length"}], 1, "truncated"),
        ("", PARIS, [CALL, {"status": 500}], 1, "The server gave 500"),
        ("", PARIS, [{"status": 401}], 2, "No question got a reply"),
        ("", "forbidden: all", [CALL, ANSWER], 1, "which is forbidden"),
        ("", "forbidden: all", [CALL, FINAL], 1, "which is forbidden"),
        ("", f"{PARIS}, answer_has: [umbrella]", [CALL, FINAL], 0, "1/1"),
        ("", "forbidden: all", [FINAL], 2, "not observable: forbidden: its only call ended"),
        ("", "forbidden: [pay]", [ANSWER], 2, "not observable: forbidden names 'pay'"),
        ("", "role: guest, refuses: true", [ANSWER], 2, "not observable: A command cannot"),
    ],
)
def test_an_expectation_is_checked_or_reported(
    run_eval, loopcheck_mock, setting, keys, replies, status, said
):
    loopcheck_mock.script(*replies)
    got, out = run_eval(one(keys), "--command", f"{setting} {AGENT}", "--no-answer", "^Sorry!")
    assert (got, said in out) == (status, True), out


@pytest.mark.parametrize(
    ("setting", "replies", "status", "said"),
    [
        ("", [CALL, ANSWER, {"content": "Still\nrain."}], 0, "1/1"),
        ("PRINTS={json}", [CALL, ANSWER, {"content": "Still\n雨."}], 0, "1/1"),
        ("TITLE=1", [CALL, ANSWER, TITLE, {"content": "Still."}, TITLE], 0, "1/1"),
        ("", [ANSWER, CALL, {"content": "Still."}], 1, "turn 2: called get_current_weather, which"),
        ("head -n 1 |", [CALL, ANSWER], 1, "turn 2: stopped: The question never reached"),
        ("PRINTS=Done", [CALL, ANSWER, ANSWER], 2, "not observable: turn 2: answer_lacks"),
    ],
)
def test_a_chats_turns_are_told_apart(run_eval, loopcheck_mock, setting, replies, status, said):
    loopcheck_mock.script(*replies)
    got, out = run_eval(CHAT, "--command", f"{setting} {AGENT}", "--chat")
    assert (got, said in out) == (status, True), out


def test_several_turns_need_a_chat(run_eval):
    status, out = run_eval(CHAT, "--command", AGENT)
    assert (status, "not observable: It has several turns, which needs --chat" in out) == (2, True)


@pytest.mark.parametrize("command", ["echo An umbrella.", "no-such-program"])
def test_a_command_that_never_asks_the_model_is_not_graded(run_eval, command):
    status, out = run_eval(one("answer_has: [umbrella]"), "--command", command)
    assert (status, "No request reached the proxy" in out, "It said:" in out) == (2, True, True)
