"""The `loopcheck_mock` fixture finds what `loopcheck run` finds, and can improvise."""

import json
import os
import shlex
import subprocess

import pytest
import requests
from outsider import BUGS, DESIGNS, build

from loopcheck.scenarios import scenario

OWN_TOOL = {
    "edits": {"return get_current_weather(arguments)": 'return "Fog in " + arguments["city"]'}
}
CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}


def rules_broken(mock, folder, name, *variants):
    mock.play(name)
    question = scenario.select([name])[0].turns()[0].question
    env = os.environ | {"OPENAI_BASE_URL": mock.base_url, "OPENAI_API_KEY": "k", "LLM_MODEL": "m"}
    subprocess.run([*shlex.split(build(folder, OWN_TOOL, *variants)), question], env=env)
    return [finding.rule for finding in mock.findings]


@pytest.mark.parametrize(
    "name",
    [
        "drop-system",
        "forget",
        "reply-not-kept",
        "arguments-blanked",
        "steps-sent-twice",
        "invented-call",
        "no-retry",
        "wrong-key-tried-again",
        "retry-after-ignored",
        "failed-reply-kept",
        "tools-in-the-first-request-only",
    ],
)
def test_a_bug_breaks_the_same_rule_as_in_a_run(loopcheck_mock, tmp_path, name):
    bug = BUGS[name]
    assert rules_broken(loopcheck_mock, tmp_path, bug["scenario"]) == []
    assert bug["rule"] in rules_broken(loopcheck_mock, tmp_path, bug["scenario"], bug)


@pytest.mark.parametrize(
    "name", ["title-before", "title-after", "progress-note-between-steps", "final-answer-tool"]
)
def test_a_sound_design_gets_no_finding(loopcheck_mock, tmp_path, name):
    assert rules_broken(loopcheck_mock, tmp_path, "core/chain", DESIGNS[name]) == []


def reply_to(mock, question, **fields):
    body = {"model": "m", "messages": [{"role": "user", "content": question}]} | fields
    return requests.post(f"{mock.base_url}/chat/completions", json=body).json()["choices"][0][
        "message"
    ]


@pytest.mark.parametrize(
    ("question", "city"), [("Rain in San José?", "San José"), ("北京今天需要带伞吗", "北京")]
)
def test_without_a_script_it_calls_with_the_city_that_was_asked(loopcheck_mock, question, city):
    tools = [{"type": "function", "function": {"name": "weather", "parameters": CITY}}]
    (call,) = reply_to(loopcheck_mock, question, tools=tools)["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == {"city": city}


def test_without_a_script_it_answers_in_the_format_that_was_asked(loopcheck_mock):
    wanted = {"type": "json_schema", "json_schema": {"name": "place", "schema": CITY}}
    message = reply_to(loopcheck_mock, "Where?", response_format=wanted)
    assert json.loads(message["content"]) == {"city": "You said: Where?"}
