"""Known failures: what an entry excuses, when it is stale, and what an update keeps."""

import json

import pytest
from cases import case
from support import loopcheck

from loopcheck.basics import CannotRun
from loopcheck.judge.known import KnownFailures

NAMES = ["core/a", "core/b", "retry/a", "retry/b"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "known.yaml"


@pytest.fixture
def settle(file):
    def run(text, *cases, whole=True, updates=False, skipped=()):
        file.write_bytes(text.encode())
        return KnownFailures(file, NAMES, whole, updates).settle(list(cases), skipped)

    return run


def test_a_glob_excuses_its_rules_in_the_scenarios_that_it_matches(settle):
    cases = [case("retry/a", "R1"), case("retry/b", "R1", "X6"), case("core/a", "R1")]
    assert settle("retry/*: [R1]", *cases).stale == []
    assert [(each.known, each.excused) for each in cases] == [
        (True, {"R1"}),
        (False, {"R1"}),
        (False, set()),
    ]


def test_a_glob_is_stale_only_when_it_excuses_nothing(settle):
    cases = case("retry/a", "R1"), case("retry/b", unobservable="No stream.")
    assert settle("retry/*: [R1, X6]", *cases).stale == ["retry/*: X6"]


@pytest.mark.parametrize(
    ("key", "cases", "how"),
    [
        ("retry/b", [], {"skipped": ["retry/b"]}),
        ("retry/*", [], {"skipped": ["retry/b"]}),
        ("retry/b", [], {"whole": False}),
        ("retry/*", [], {"whole": False}),
        ("retry/b", [], {}),
        ("retry/b", [case("retry/b", unobservable="No stream.")], {}),
        ("core/*", [case("core/a", unobservable="No stream.")], {}),
    ],
)
def test_an_entry_that_was_not_tried_is_neither_stale_nor_erased(settle, file, key, cases, how):
    text = f"{key}: [R1]\n"
    assert settle(text, case("retry/a"), *cases, **how).stale == []
    settle(text, case("retry/a"), *cases, updates=True, **how)
    assert file.read_text() == text


def test_an_agent_that_never_asked_makes_no_entry_stale(settle):
    assert settle("core/a: [H5]", case("core/a", "X1", exchanges=[])).stale == []


@pytest.mark.parametrize(("whole", "stale"), [(True, ["core/typo: R1"]), (False, [])])
def test_unknown_names_get_a_warning(settle, file, whole, stale):
    upkeep = settle("core/typo: [R1]\ncore/b: [R99]", case("core/a"), whole=whole)
    assert upkeep.stale == stale
    assert upkeep.warnings == [
        f"{file} names core/typo, which matches no scenario.",
        f"{file} names R99, which is no rule.",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_update_keeps_comments_globs_and_order(settle, file, newline):
    old = """\
# 已知
retry/*:   [R1]   # no retries yet

core/b: [H5]  # mended
# About core/a.
core/a:
  - R2  # first
  - R3
# The end."""
    new = """\
# 已知
retry/*:   [R1]   # no retries yet

# mended
# About core/a.
# first
core/a: [R3, X4]
# The end.
retry/b: [X6]
"""
    cases = [case("core/a", "R3", "X4"), case("core/b"), case("retry/b", "R1", "X6")]
    assert settle(old.replace("\n", newline), *cases, updates=True).stale == []
    assert file.read_bytes().decode() == new.replace("\n", newline)
    assert [each.known for each in cases] == [True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "# Ours.\n{core/a: [R1], core/b: [R1]}\n",
        "# Ours.\ncore/b: &same [R1]\ncore/a: *same\n",
        "# Ours.\ncore/a: [R1]\ncore/b: [R1]\ncore/a: [R2]\n",
        "\ufeff# Ours.\n  core/a: [R2]\n  core/b: []\n",
        "# Ours.\n{}\n",
        "# Ours.",
    ],
)
def test_an_update_takes_any_layout(settle, file, text):
    settle(text, case("core/a", "R1"), case("core/b"), updates=True)
    assert file.read_text() == "# Ours.\ncore/a: [R1]\n"


def test_two_entries_for_one_name_both_count(settle):
    both = case("core/a", "R1", "R2")
    settle("core/a: [R1]\ncore/a: [R2]\n", both)
    assert both.known


def test_a_json_file_stays_json(tmp_path):
    KnownFailures(tmp_path / "k.json", NAMES, True, True).settle([case("core/a", "R1")])
    assert json.loads((tmp_path / "k.json").read_text()) == {"core/a": ["R1"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("*/a: [R1]", 'Write "\\*/a":'), ("core/a: R1", "not of type 'array'"), ("a: [", "parsed")],
)
def test_a_bad_file_is_refused_and_never_replaced(settle, file, text, cause):
    with pytest.raises(CannotRun, match=cause):
        settle(text, case("core/a", "R1"), updates=True)
    assert file.read_text() == text


def test_a_command_that_never_reaches_the_mock_makes_no_baseline(file):
    file.write_text("core/answer: [R2]\n")
    words = ["-k", "core/answer", "--known-failures", file, "--update-known-failures"]
    status, out = loopcheck("run", "--command", "false", *words)
    assert (status, "never reached the mock" in out) == (2, True)
    assert file.read_text() == "core/answer: [R2]\n"


def test_a_key_with_a_protocol_holds_over_that_one_alone(settle):
    cases = [case("core/a", "R1", "X6", protocol=name) for name in ("chat", "messages")]
    assert settle("core/*@messages: [R1]\ncore/a: [X6]", *cases).stale == []
    assert [each.excused for each in cases] == [{"X6"}, {"R1", "X6"}]


def test_a_key_with_a_protocol_is_stale_only_after_a_run_over_it(settle):
    assert settle("core/a@messages: [R1]", case("core/a")).stale == []
    upkeep = settle("core/a@messages: [R1]", case("core/a", protocol="messages"))
    assert upkeep.stale == ["core/a@messages: R1"]


def test_an_update_names_each_protocol_but_chat(settle, file):
    settle("", case("core/a", "R1"), case("core/b", "R1", protocol="responses"), updates=True)
    assert file.read_text() == "core/a: [R1]\ncore/b@responses: [R1]\n"
