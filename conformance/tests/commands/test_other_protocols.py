"""`serve`, `record` and `eval` with somebody's agent that speaks Responses or Messages."""

import shlex
import subprocess

import outsider
import pytest
import requests
from support import ANSWER, CALL, listening, loopcheck

from loopcheck import files
from loopcheck.drivers import agents

KEY = "sk-the-users-own-key"
THINKS = CALL | {"message": {"reasoning_content": "Hm."}}
LOCAL_TOOL = {"edits": {"return get_current_weather(arguments)": 'return "rain"'}}
USER = {"role": "user", "content": "Rain?"}
each_protocol = pytest.mark.parametrize("protocol", ["responses", "messages"])


@pytest.fixture
def command(protocol, tmp_path):
    return outsider.build(tmp_path, outsider.DESIGNS[f"over-{protocol}"], LOCAL_TOOL)


@each_protocol
def test_serve_improvises_a_call_and_an_answer(command):
    with listening("serve") as url:
        words = [*shlex.split(command), "Rain in Oslo?"]
        printed = subprocess.check_output(words, env=agents.environment(url), text=True)
    assert printed == "The tool said: rain\n"


@each_protocol
def test_a_recording_replays_over_its_own_protocol(protocol, command, loopcheck_mock, tmp_path):
    loopcheck_mock.script({"status": 500}, THINKS, ANSWER)
    file = tmp_path / "mine/rain.yaml"
    real = {"LLM_BASE_URL": loopcheck_mock.base_url, "LLM_API_KEY": KEY}
    _, out = loopcheck("record", file, "Rain?", "--command", command, **real)
    assert {seen.authorization for seen in loopcheck_mock.session.exchanges} == {f"Bearer {KEY}"}
    assert (loopcheck_mock.findings, KEY in file.read_text()) == ([], False)
    assert files.read_data(file, "scenario")["protocols"] == [protocol]
    status, out = loopcheck(*shlex.split(out.rpartition("On your own agent: loopcheck")[2]))
    assert (status, "1 pass" in out) == (0, True), out
    of_chat = outsider.build(tmp_path, LOCAL_TOOL)
    status, out = loopcheck("run", "--scenarios", file, "--command", of_chat)
    assert (status, "The agent speaks chat" in out) == (2, True), out


@each_protocol
def test_eval_reads_the_calls_from_the_wire(command, loopcheck_mock, tmp_path):
    def evaluate(city):
        loopcheck_mock.script(THINKS, ANSWER)
        calls = f"[{{name: get_current_weather, arguments: {{city: {city}}}}}]"
        (tmp_path / "set.yaml").write_text(
            f"questions: [{{name: rain, ask: Rain, calls: {calls}}}]"
        )
        words = "eval", tmp_path / "set.yaml", "--command", command
        return loopcheck(*words, LLM_BASE_URL=loopcheck_mock.base_url)[0]

    assert [evaluate("Paris"), evaluate("Oslo")] == [0, 1]


@pytest.mark.parametrize("stream", [False, True])
def test_what_the_server_holds_is_one_turn_of_a_recording(loopcheck_mock, tmp_path, stream):
    """The second request of each names the first reply, and has no question."""
    loopcheck_mock.script(CALL, ANSWER, CALL, ANSWER)
    output = {"type": "function_call_output", "call_id": "call_0_0", "output": "rain"}
    result = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "call_2_0"}]}
    thread = {"type": "continue", "previous_message_id": "msg_1"}
    tools = [{"name": "get_current_weather", "input_schema": {"type": "object"}}]
    asked = [
        (
            "responses",
            {"input": "Snow?", "tools": [{"type": "function", "name": "get_current_weather"}]},
        ),
        ("responses", {"input": [output], "previous_response_id": "resp_0_1"}),
        (
            "messages",
            {"messages": [USER], "max_tokens": 9, "tools": tools, "thread": {"type": "create"}},
        ),
        ("messages", {"messages": [result], "max_tokens": 9, "thread": thread}),
    ]
    with listening("record", tmp_path / "held.yaml", base_url=loopcheck_mock.base_url) as url:
        for route, body in asked:
            body |= {"model": "m", "stream": stream}
            version = {"anthropic-version": "2023-06-01"}
            requests.post(f"{url}/{route}", json=body, headers=version).raise_for_status()
    turns = files.read_data(tmp_path / "held.yaml", "scenario")["turns"]
    assert [
        (turn["question"], turn["config"].get("protocol"), len(turn["replies"]), turn["expect"])
        for turn in turns
    ] == [("Snow?", None, 2, {"stop": "answer"}), ("Rain?", "messages", 2, {"stop": "answer"})]
