import os

import pytest
from click.testing import CliRunner

from loopcheck.cli import main


@pytest.fixture
def run_eval(loopcheck_mock, tmp_path, monkeypatch):
    """`loopcheck eval` on a set with this text, with the mock in the place of a real model."""
    monkeypatch.chdir(tmp_path)
    env = {name: None for name in os.environ if name.startswith("LLM_")}
    env |= {"LLM_BASE_URL": loopcheck_mock.base_url, "LLM_MODEL": "the-users-model"}

    def run(text, *words):
        (tmp_path / "set.yaml").write_text(text, "utf-8")
        words = ["eval", "set.yaml", "--concurrency", "1", *words]
        done = CliRunner().invoke(main, words, env=env, catch_exceptions=False)
        return done.exit_code, done.output

    return run
