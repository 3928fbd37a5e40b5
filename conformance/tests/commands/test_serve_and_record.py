"""`loopcheck serve` and `loopcheck record`."""

import re
import shlex
import sys

import pytest
import requests
from support import ANSWER, CALL, NO_SERVER, Launcher, listening, loopcheck

from loopcheck import files
from loopcheck.basics import SOURCES
from loopcheck.drivers import agents

KEY = "sk-the-users-own-key"


def test_serve_improvises_or_plays_a_scenario_for_each_conversation(built, tmp_path):
    with listening("serve") as url:
        assert Launcher("python", url, tmp_path)("Rain?")[1].startswith(
            'The tool said: {"city":"Paris"'
        )
    with listening("serve", "retry/server-error") as url:
        answers = [Launcher("python", url, tmp_path)("Rain?")[1] for _ in range(2)]
    assert answers == ["Yes, take an umbrella.\n"] * 2


@pytest.mark.parametrize("flags", ["", "--stream"])
def test_a_recording_replays_on_all_three_and_holds_no_key(built, loopcheck_mock, tmp_path, flags):
    quoting = {"status": 500, "body": {"error": {"message": f"Trouble with {KEY}"}}}
    loopcheck_mock.script(
        quoting, {"calls": [{}, {"name": "calculator", "arguments": {"expression": "1+1"}}]}, ANSWER
    )
    file, command = tmp_path / "mine/rain.yaml", f"sh '{agents.launcher('python')[1]}' {flags}"
    real = {"LLM_BASE_URL": loopcheck_mock.base_url, "LLM_API_KEY": KEY}
    assert loopcheck("record", file, "北京？", "--command", command, **real)[0] == 0
    assert not re.search(f"{KEY}|127.0.0.1", file.read_text())
    status, out = loopcheck("run", "--scenarios", file)
    assert (status, "3 pass" in out) == (0, True), out
    assert loopcheck("record", file, "again", **real)[0] == 2


def test_any_client_can_be_recorded_over_several_turns(built, loopcheck_mock, tmp_path):
    loopcheck_mock.script(CALL, ANSWER, {"content": "Half", "finish": "length"}, {"status": 401})
    with listening("record", tmp_path / "chat.json", base_url=loopcheck_mock.base_url) as url:
        Launcher("python", url, tmp_path)(stdin=b"one\ntwo\nthree\n")
    status, out = loopcheck("run", "--agent", "elixir", "--scenarios", tmp_path / "chat.json")
    assert (status, "1 pass" in out) == (0, True), out


def ask(url, *messages):
    """One request of somebody's agent. The first message is the question."""
    tool = {"type": "function", "function": {"name": "get_current_weather"}}
    question = {"role": "user", "content": messages[0]}
    body = {"model": "m", "messages": [question, *messages[1:]], "tools": [tool]}
    return requests.post(f"{url}/chat/completions", json=body).json()["choices"][0]["message"]


def answered(reply):
    call_id = reply["tool_calls"][0]["id"]
    return reply, {"role": "tool", "tool_call_id": call_id, "content": "A private result."}


def test_a_replay_runs_the_recorded_calls_of_each_conversation(built, loopcheck_mock, tmp_path):
    theirs = {"calls": [{"name": "get_current_weather", "arguments": {"location": "Oslo"}}]}
    odd = {"content": "a\x85b"}
    loopcheck_mock.script(theirs, CALL, {"content": "A title"}, odd, ANSWER, ANSWER)
    file = tmp_path / "mine/two.yaml"
    with listening("record", file, base_url=loopcheck_mock.base_url) as url:
        first, second = ask(url, "Oslo?"), ask(url, "Paris?")
        title = {"model": "m", "messages": [{"role": "user", "content": "A title?"}]}
        requests.post(f"{url}/chat/completions", json=title)
        ask(url, "Oslo?", *answered(first))
        ask(url, "Paris?", *answered(second))
        ask(url, "Paris?")
    saved = files.read_data(file, "scenario")
    assert [(t["question"], [r["content"] for r in t["replies"]]) for t in saved["turns"]] == [
        ("Oslo?", ["", "a\x85b"]),
        ("Paris?", ["", ANSWER["content"]]),
        ("Paris?", [ANSWER["content"]]),
    ]
    assert saved["tools"]["get_current_weather"]["runs"] == [
        {"location": "Oslo"},
        {"city": "Paris"},
    ]
    assert not re.search("private|may_fail", file.read_text())
    status, out = loopcheck("run", "--scenarios", file)
    assert (status, "3 pass" in out) == (0, True), out


def test_the_printed_command_replays_on_the_agent_that_was_recorded(loopcheck_mock, tmp_path):
    loopcheck_mock.script({"calls": [{"name": "look_up", "arguments": {"q": "x"}}]}, ANSWER)
    loop = shlex.join([sys.executable, str(SOURCES / "conformance/tests/plain_loop.py")])
    agent = f"TOOL=look_up {loop}"
    words = "record", tmp_path / "mine.json", "Rain?", "--command", agent
    _, out = loopcheck(*words, LLM_BASE_URL=loopcheck_mock.base_url)
    status, out = loopcheck(*shlex.split(out.rpartition("On your own agent: loopcheck")[2]))
    assert (status, "1 pass" in out) == (0, True), out


def test_an_error_is_saved_with_a_warning_and_no_reply_is_not(built, loopcheck_mock, tmp_path):
    file = tmp_path / "mine.yaml"
    status, out = loopcheck("record", file, "Rain?", LLM_BASE_URL=NO_SERVER)
    assert (status, "Nothing was saved" in out, file.exists()) == (2, True, False), out

    loopcheck_mock.script({"breaks": "reset"}, {"status": 401, "body": "é", "encoding": "latin-1"})
    status, out = loopcheck("record", file, "Rain?", LLM_BASE_URL=loopcheck_mock.base_url)
    assert (status, "'Rain?' ends in the server's error" in out) == (0, True), out
    assert files.read_data(file, "scenario")["replies"] == [
        {"breaks": "reset"},
        {"status": 401, "content_type": "application/json", "encoding": "latin-1", "body": "é"},
    ]
