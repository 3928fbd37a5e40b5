"""The wheels work outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

from loopcheck.basics import SOURCES
from loopcheck.drivers import agents


def install(project, target):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, project]
    subprocess.run(pip, check=True, capture_output=True)


def test_the_installed_harness_builds_and_runs_all_three(built, tmp_path):
    install(SOURCES, tmp_path / "lib")
    # Only the toolchains are shared with the checkout, so that none is downloaded again.
    (cache := tmp_path / "cache").mkdir()
    home = os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache"
    for entry in os.scandir(os.getenv("TRILOOP_CACHE") or f"{home}/triloop"):
        if not entry.name.startswith("agents-"):
            (cache / entry.name).symlink_to(entry.path)
    env = agents.environment("") | {
        "PYTHONPATH": str(tmp_path / "lib"),
        "TRILOOP_CACHE": str(cache),
    }
    out = subprocess.check_output(
        [tmp_path / "lib/bin/loopcheck", "run", "-k", "core"], cwd=tmp_path, env=env
    )
    assert b"90 pass" in out
    assert len(list(cache.glob("agents-*/*/build/environment.sh"))) == 3


def test_the_python_agent_installs_alone(loopcheck_mock, tmp_path):
    install(SOURCES / "python", tmp_path)
    env = agents.environment(loopcheck_mock.base_url) | {"PYTHONPATH": str(tmp_path)}
    assert b"rain" in subprocess.check_output([tmp_path / "bin/triloop", "Rain?"], cwd="/", env=env)
