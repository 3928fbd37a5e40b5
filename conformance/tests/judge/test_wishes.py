"""What a user's own scenario expects of a command is checked, or said to be unobservable."""

import json

import pytest
from outsider import build, judge

CALL = {"arguments": {"city": "Paris"}}


@pytest.fixture
def verdict_on(tmp_path):
    def run(call=None, last=None, words=("--hosted-tool",), variants=(), **keys):
        replies = [{"calls": [CALL | (call or {})]}, {"content": "Rain."} | (last or {})]
        scenario = {"about": "Mine.", "anyone": True, "question": "Rain?", "replies": replies}
        (tmp_path / "mine").mkdir()
        (tmp_path / "mine/one.json").write_text(json.dumps(scenario | keys))
        command = build(tmp_path, *variants)
        (case,) = judge(tmp_path, command, "--scenarios", tmp_path / "mine", *words).cases.values()
        return [finding["rule"] for finding in case["findings"]], case["unchecked"]

    return run


@pytest.mark.parametrize(
    ("met", "unmet"),
    [
        ({"call": {"result": {"city": "Paris"}}}, {"call": {"result": {"city": "Rome"}}}),
        ({"call": {}}, {"call": {"error": "no such city"}}),
        (
            {"last": {"request": {"roles": "system user assistant tool"}}},
            {"last": {"request": {"has": {"temperature": 0}}}},
        ),
        ({"expect": {"steps": 2}}, {"expect": {"steps": 3}}),
        ({"expect": {"mentions": ["Rain"]}}, {"expect": {"mentions": ["Snow"]}}),
        (
            {"tools": {"get_current_weather": {"runs": [{"city": "Paris"}]}}},
            {"tools": {"get_current_weather": {"runs": []}}},
        ),
    ],
)
@pytest.mark.parametrize("is_met", [True, False])
def test_an_expectation_is_checked(verdict_on, met, unmet, is_met):
    assert verdict_on(**(met if is_met else unmet)) == ([] if is_met else ["X28"], [])


def test_a_result_cannot_be_checked_without_the_hosted_tool(verdict_on):
    own_tool = {"edits": {"return get_current_weather(arguments)": 'return "Fog."'}}
    broken, unchecked = verdict_on({"result": "Rain."}, words=[], variants=[own_tool])
    assert broken == []
    assert "A call's `result` or `error` in your scenario needs --hosted-tool." in unchecked


def test_what_only_our_three_report_is_named(verdict_on):
    assert verdict_on(expect={"usage": {"prompt_tokens": 1, "completion_tokens": 1}}) == (
        [],
        ["`expect: usage` in your scenario is only for the three triloop agents."],
    )
