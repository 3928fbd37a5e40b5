"""The command line that the three agents share."""

import json
import subprocess

from support import ANSWER, CALL

from loopcheck import schemas
from loopcheck.basics import FIXTURES, SOURCES


def test_only_the_answer_goes_to_standard_output_under_any_locale(agent, loopcheck_mock):
    loopcheck_mock.script(CALL, {"content": "带伞 ☔"})
    status, out, err = agent("-v", "北京？", LC_ALL="C")
    assert (status, out) == (0, "带伞 ☔\n")
    assert err.splitlines() == [
        "[user] 北京？",
        '[call] get_current_weather {"city": "Paris"}',
        f"[tool] {loopcheck_mock.requests[1]['messages'][-1]['content']}",
        "[assistant] 带伞 ☔",
    ]


def test_streamed_text_is_shown_before_the_reply_ends(agent, loopcheck_mock):
    loopcheck_mock.script({"content": "Take an", "breaks": "hang", "drip_s": 0.1, "piece": 2})
    with agent.start("--stream", "Rain?") as process:
        assert process.stderr.read(4) == b"Take"
        process.kill()


def test_a_stop_without_an_answer_exits_with_1(agent, loopcheck_mock):
    loopcheck_mock.script({"content": "Take an", "finish": "length"}, {"status": 401})
    assert agent("Rain?") == (1, "", "agent: The server cut the answer short.\n")
    status, out, _ = agent("--json", "Rain?")
    assert (status, json.loads(out)["stop"], schemas.problems("result", json.loads(out))) == (
        1,
        "error",
        [],
    )


def test_a_chat_remembers_its_turns(agent, loopcheck_mock):
    loopcheck_mock.script({"content": "One."}, {"content": "Two."})
    assert agent(stdin="\ufeff第一\r\n\r\nsecond".encode()) == (0, "One.\nTwo.\n", "")
    assert [m["content"] for m in loopcheck_mock.requests[1]["messages"][1:]] == [
        "第一",
        "One.",
        "second",
    ]


def test_a_terminal_gets_no_control_character_and_the_answer_once(agent, loopcheck_mock):
    loopcheck_mock.script({"content": "a\x1b[2J\x9bb"}, {"content": "a\x1b[2J"})
    assert agent.on_terminal("--stream", "Rain?") == "a\\u001B[2J\\u009Bb\n"
    assert agent("Rain?")[1] == "a\x1b[2J\n"


def test_mistakes_get_one_line_and_exit_with_2(agent, loopcheck_mock):
    (agent.folder / "typo.json").write_text('{"modle": "m"}')
    (agent.folder / "comma.json").write_text('{\n"model": "m",,\n}')
    (agent.folder / "wide.json").write_text("{}", "utf-16")
    mistakes = [
        (["--colour", "Rain?"], {}, "--colour"),
        (["--batch", "--concurrency", "0"], {}, "--concurrency"),
        (["--config", "absent.json", "Rain?"], {}, "absent.json cannot be read"),
        (["--config", "typo.json", "--batch"], {}, "typo.json: config.modle is unknown"),
        (["--config", "comma.json", "Rain?"], {}, "comma.json is not valid JSON: line 2"),
        (["--config", "wide.json", "Rain?"], {}, "wide.json is not UTF-8"),
        (["Rain?"], {"LLM_MODEL": ""}, "Set LLM_MODEL"),
        (["Rain?"], {"LLM_API_KEY": "sk-a\nb"}, "(LLM_API_KEY) holds"),
    ]
    for words, env, cause in mistakes:
        status, out, err = agent(*words, **env)
        assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True), err
    assert loopcheck_mock.requests == []


def test_help_is_the_shared_text(agent):
    assert agent("--help") == (0, (FIXTURES / "usage.txt").read_text(), "")


def test_job_over_flag_over_environment_over_file(agent, loopcheck_mock):
    settings = {"model": "file", "stream": False, "temperature": 1}
    (agent.folder / "c.json").write_text(
        "\ufeff" + json.dumps(settings, indent=1).replace("\n", "\r\n")
    )
    loopcheck_mock.script(ANSWER, ANSWER)
    jobs = [{}, {"config": {"model": "job", "stream": False}}]
    agent.batch(
        *jobs, words=["--config", "c.json", "--stream", "--concurrency", "1"], LLM_MODEL="env"
    )
    sent = [
        (body["model"], body["stream"], body["temperature"]) for body in loopcheck_mock.requests
    ]
    assert sent == [("env", True, 1), ("job", False, 1)]


def test_a_batch_goes_on_past_bad_lines(agent):
    lines = b'\xef\xbb\xbf{"id": [1], "question": "a"}\r\n\r\n'
    lines += b'{"id"\n\xff\n{"id": 5, "quest": "b"}\n{"question": "c"}'
    status, out, _ = agent("--batch", "--concurrency", "1", stdin=lines)
    results = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert [(result["id"], result["stop"]) for result in results] == [
        ([1], "answer"),
        (None, "error"),
        (None, "error"),
        (5, "error"),
        (None, "answer"),
    ]
    assert [result["error"]["message"][:7] for result in results[1:4]] == [
        "line 3 ",
        "line 4 ",
        "line 5:",
    ]


def test_a_batch_answers_while_input_is_open_and_a_slow_job_waits(agent, loopcheck_mock):
    loopcheck_mock.session.tools = {"hang": {"replies": [{"breaks": "silence"}]}}
    hang = {
        "name": "hang",
        "description": "",
        "parameters": {},
        "url": f"{loopcheck_mock.url}/tools/hang",
    }
    jobs = [
        {"id": "slow", "question": "a", "config": {"tools": [hang]}},
        {"id": "quick", "question": "b"},
    ]
    with agent.start("--batch") as process:
        process.stdin.write("".join(json.dumps(job) + "\n" for job in jobs).encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == "quick"
        process.kill()


def test_the_library_example_runs_its_own_tool(agent):
    example = next((SOURCES / agent.language / "examples").glob("own_tool.*"))
    out = subprocess.check_output([SOURCES / "scripts/run", example], **agent.options({}))
    assert out == b"The tool said: 12\n"
