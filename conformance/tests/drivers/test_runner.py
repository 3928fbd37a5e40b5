"""The harness can fail, and says so when it cannot run."""

import asyncio
import sys

import pytest
from support import loopcheck

from loopcheck.basics import SOURCES
from loopcheck.drivers import runner
from loopcheck.scenarios import scenario

INVENTS = """
import json, sys
for line in sys.stdin:
    answer, usage = "Hello there.", {"prompt_tokens": 10, "completion_tokens": 5}
    result = dict(stop="answer", answer=answer, steps=1, messages=[], usage=usage, error=None)
    print(json.dumps(result | {"id": json.loads(line)["id"]}), flush=True)
"""


def findings_on(code, limit_s=30):
    async def run():
        async with runner.bench({"fake": [sys.executable, "-c", code]}, limit_s) as bench:
            return await bench.run_all(scenario.select(["core/answer"]))

    return [(finding.rule, finding.detail) for finding in asyncio.run(run())[0].findings]


def test_an_agent_that_crashes_fails():
    rule, detail = findings_on("input(); raise SystemExit('out of luck')")[0]
    assert (rule, detail) == ("R1", "It exited with status 1.\nout of luck")


def test_an_agent_that_hangs_fails():
    assert findings_on("import time; time.sleep(60)", 0.2)[0] == (
        "R1",
        "It gave no result within 0.2 s.",
    )


def test_an_agent_that_prints_rubbish_fails():
    rule, detail = findings_on("input(); print('Loading...', flush=True); input()")[0]
    assert (rule, "Loading..." in detail) == ("R1", True)


def test_the_right_answer_without_asking_fails():
    assert findings_on(INVENTS) == [("X1", "No request reached the mock.")]


def test_the_users_key_and_proxy_do_not_reach_an_agent(monkeypatch):
    keys = "LLM_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"
    for name in (*keys, "ANTHROPIC_BASE_URL", "https_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, "private")
    code = "import os; input(); exit(str([k for k, v in os.environ.items() if v == 'private']))"
    assert findings_on(code)[0] == ("R1", "It exited with status 1.\n[]")


def test_a_failure_shows_rule_message_diff_and_rerun(built, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/dry.yaml").write_text(
        "about: Wrong.\nreplies:\n- calls: [{}]\n- content: No.\n- content: Unused.\n"
    )
    status, out = loopcheck("run", "--agent", "python", "--scenarios", tmp_path)
    assert status == 1
    for part in (
        "X4 (SHOULD)",
        "R2 (MUST)",
        '-"Unused."',
        '+"No."',
        "--agent python",
        "-k mine/dry",
    ):
        assert part in out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("about: x\nreplys: []", "'replys' was unexpected"),
        ("about: x\nreplies: [{calls: [{nam: a}]}]", "replies[0].calls[0]"),
        ("about: x\nreplies: [", "line 3"),
        ("", "not of type"),
    ],
)
def test_a_bad_scenario_names_the_file_and_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.yaml").write_text(text + "\n")
    status, out = loopcheck("list", "--scenarios", tmp_path)
    assert (status, "bad.yaml" in out, cause in out) == (2, True, True), out


def test_an_empty_selection_is_an_error():
    assert loopcheck("run", "-k", "nothing-like-this")[0] == 2


def test_an_agent_that_cannot_start_fails_the_run(tmp_path):
    assert loopcheck("run", "--agent", "python", TRILOOP_PYTHON=str(tmp_path / "absent"))[0] == 2


def test_a_group_selects_itself_alone():
    assert {each.group for each in scenario.select(["stream"])} == {"stream"}


def test_the_docs_state_the_rules_as_they_are():
    assert loopcheck("rules")[1] in (SOURCES / "docs/rules.md").read_text()


def test_live_passes_the_key_to_the_server_and_judges_what_it_sees(built, loopcheck_mock):
    real = {"LLM_BASE_URL": loopcheck_mock.base_url, "LLM_API_KEY": "sk-the-users-own-key"}
    status, out = loopcheck("live", "--agent", "python", **real)
    assert (status, "2 of 2 runs" in out) == (0, True), out
    assert {seen.authorization for seen in loopcheck_mock.session.exchanges} == {
        "Bearer sk-the-users-own-key"
    }
    loopcheck_mock.script({"content": "I need no tool."})
    assert loopcheck("live", "--agent", "python", **real)[0] == 1


def test_a_count_may_be_written_with_a_point(built, tmp_path):
    (tmp_path / "counts.yaml").write_text("""
about: Counts as a spreadsheet writes them.
replies:
- {calls: [{times: 2.0}], times: 2.0, piece: 4.0}
- {content: {$repeat: [Rain., 2.0]}, bytes_at_a_time: 50.0}
""")
    status, out = loopcheck("run", "--agent", "python", "--scenarios", tmp_path)
    assert (status, "6 pass" in out) == (0, True), out


ALWAYS_CHAT = """
import json, sys, urllib.request
for job in map(json.loads, sys.stdin):
    body = {"model": "m", "messages": [{"role": "user", "content": job["question"]}]}
    url = job["config"]["base_url"] + "/chat/completions"
    if job["config"].get("protocol"):
        urllib.request.urlopen(url, json.dumps(body).encode())
    print(json.dumps({"id": job["id"]}), flush=True)
"""


def test_a_run_over_another_protocol_than_the_one_asked_for_fails():
    async def run():
        async with runner.bench({"fake": [sys.executable, "-c", ALWAYS_CHAT]}) as bench:
            chosen = scenario.select(["core/answer", "ids/absent"])
            return await bench.run_all(chosen, over=["responses", "messages"])

    assert [
        (case.scenario.name, case.variant, [f.detail for f in case.findings if f.rule == "X11"])
        for case in asyncio.run(run())
    ] == [
        ("core/answer", f"{name} {mode}", [f"It spoke chat, and not {name}."])
        for name in ("responses", "messages")
        for mode in ("plain", "stream")
    ]


def test_a_selection_that_no_chosen_protocol_suits_is_an_error():
    status, out = loopcheck("run", "--protocol", "messages", "-k", "ids/absent")
    assert (status, "Try --protocol chat." in out) == (2, True), out
