"""An expectation that could never fail, or never be met, is refused before any token is spent."""

import json

import pytest

WEATHER = "name: get_current_weather"
SOUND = "questions: [{name: a, ask: b, refuses: false}]"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("forbidden: [get_wether]", "forbidden names 'get_wether', which the agent does not offer"),
        ("forbidden: [all]", "forbidden names 'all'"),
        ("calls: [{name: ''}]", "calls names ''"),
        (f"calls: [{{{WEATHER}, arguments: {{town: Paris}}}}]", "has no argument 'town'"),
        (f"calls: [{{{WEATHER}, arguments: {{city: 75}}}}]", "never takes 75 for city"),
        (f"calls: [{{{WEATHER}, arguments: {{city: {{any_of: []}}}}}}]", "any_of must stand alone"),
        (f"calls: [{{{WEATHER}, arguments: {{city: {{any_of: a}}}}}}]", "any_of must stand alone"),
        (f"calls: [{{{WEATHER}}}, {{{WEATHER}}}]", "twice alike"),
        (f"calls: [{{{WEATHER}}}], forbidden: all", "must be called, and is forbidden"),
        ("calls: []", "write `forbidden: all`"),
        ("answer_lacks: []", "answer_lacks is empty"),
        ("answer_has: [{any_of: [rain, ' ']}]", "answer_has has a blank text"),
        ("answer_has: [Rainy], answer_lacks: [rain]", "no answer can have 'Rainy'"),
        ("answer_has: [sorry], refuses: false", "no answer can have 'sorry'"),
        ("answer_has: [a], answer_has: [b]", "line 1: answer_has is given twice"),
        ("answer_lacks: [12:30]", "YAML reads 12:30 as 750"),
        ("repeats: 2", "a: it expects nothing"),
    ],
)
def test_a_question_that_decides_nothing_is_refused(run_eval, loopcheck_mock, keys, cause):
    status, out = run_eval(f"questions: [{{name: a, ask: b, {keys}}}]")
    assert (status, cause in out, loopcheck_mock.requests) == (2, True, []), out


@pytest.mark.parametrize(
    ("config", "keys", "cause"),
    [
        ("{tools: []}", "forbidden: all", "the agent offers none"),
        ("{tool_choice: none}", "calls: [{name: calculator}]", "rules out a call of calculator"),
        ("{roles: {guest: []}}", "role: guest, calls: [{name: calculator}]", "rules out a call"),
        ("{roles: {guest: []}}", "role: gest, refuses: true", "one of the config's: guest"),
    ],
)
def test_a_question_that_the_config_decides_is_refused(run_eval, config, keys, cause):
    status, out = run_eval(f"config: {config}\nquestions: [{{name: a, ask: b, {keys}}}]")
    assert (status, cause in out) == (2, True), out


@pytest.mark.parametrize(
    ("rates", "words", "cause"),
    [
        ({"a": 1, "old": 1}, [], "has figures for 'old'"),
        ({"old": 1}, [], "has none of these questions"),
        ({"a": 80}, [], "80 is greater than the maximum of 1"),
        ({"a": 1}, ["--tolerance", "1"], "nothing could fail"),
        ({"a": 1}, ["--tolerance", "nan"], "nothing could fail"),
        ({"a": 1}, ["--save", "set.yaml"], "would overwrite the question set"),
    ],
)
def test_a_comparison_that_decides_nothing_is_refused(run_eval, tmp_path, rates, words, cause):
    figures = {name: {"pass_rate": rate, "steps": 1, "tokens": 1} for name, rate in rates.items()}
    saved = {"format": "loopcheck-baseline", "version": 1, "questions": figures}
    (tmp_path / "base.json").write_text(json.dumps(saved))
    status, out = run_eval(SOUND, "--baseline", "base.json", *words)
    assert (status, cause in out) == (2, True), out
