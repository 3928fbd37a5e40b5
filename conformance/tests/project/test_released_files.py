"""Files that release 0.1.0 wrote. Its three agents each took one turn of the conversation."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from support import loopcheck

from loopcheck.basics import SOURCES
from loopcheck.judge import traces

RELEASED = Path(__file__).with_name("release-0.1.0")


@pytest.fixture(autouse=True)
def released_files(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)


def test_a_conversation_goes_on_with_its_summary_vectors_facts_and_trace(
    agent, loopcheck_mock, tmp_path
):
    loopcheck_mock.script({"content": "Ann has said goodbye."}, {"content": "Mimi."})
    loopcheck_mock.session.embeddings = {"topics": ["cat", "train"]}
    files = ("--config", "config.json", "--conversation", "c.jsonl", "--trace", "t.jsonl")
    assert agent(*files, "--user", "ann", "And my cat?") == (0, "Mimi.\n", "")

    summarising, asking = (json.dumps(each, ensure_ascii=False) for each in loopcheck_mock.requests)
    assert "Ann has a pet, and travels at 9." in summarising
    assert "Ann lives in 北京." in asking
    assert "My cat is Mimi." in asking
    assert loopcheck_mock.session.transcript.embedded == [
        ["User: Thank you.\nAssistant: Goodbye.", "And my cat?"]
    ]
    for name in ("c.jsonl", "t.jsonl"):
        assert (tmp_path / name).read_bytes().startswith((RELEASED / name).read_bytes())
    events = map(json.loads, (tmp_path / "t.jsonl").read_bytes().splitlines())
    assert traces.turns(list(events))[-1].steps[-1].request == loopcheck_mock.requests[-1]


def test_a_trace_is_viewed(tmp_path):
    assert loopcheck("view", "t.jsonl", cwd=tmp_path)[0] == 0
    (page,) = tmp_path.glob("*.html")
    assert all(said in page.read_text("utf-8") for said in ("Mimi", "My train", "Goodbye."))


def test_a_baseline_still_excuses_its_question(loopcheck_mock, tmp_path):
    def status(*words):
        server = {"LLM_BASE_URL": loopcheck_mock.base_url}
        return loopcheck("eval", "questions.yaml", *words, cwd=tmp_path, **server)[0]

    assert (status(), status("--baseline", "baseline.json")) == (1, 0)


def test_a_known_failure_is_still_known(tmp_path):
    def status(*words):
        command = shlex.join([sys.executable, str(SOURCES / "python/examples/minimal.py")])
        chosen = ("-k", "core/answer", "-k", "retry/server-error")
        return loopcheck("run", "--command", command, *chosen, *words, cwd=tmp_path)[0]

    assert (status(), status("--known-failures", "known.yaml")) == (1, 0)
