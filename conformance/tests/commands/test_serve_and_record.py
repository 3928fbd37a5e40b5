"""`loopcheck serve` and `loopcheck record`."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import ANSWER, CALL, Launcher, loopcheck

from loopcheck.drivers import agents

KEY = "sk-the-users-own-key"


@contextmanager
def listening(*words, base_url="http://127.0.0.1:9/v1"):
    command = [sys.executable, "-m", "loopcheck", *map(str, words), "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=agents.environment(base_url)
    ) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/v1", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()
    assert process.returncode == 0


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
