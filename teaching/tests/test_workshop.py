"""Every starter builds and fails for its reason, and every solution passes."""

import asyncio
import shutil
import subprocess
import sys

import pytest
from loopcheck.basics import LANGUAGES, SOURCES, CannotRun

from teaching import grade
from teaching.workshop import HUNT, LESSONS, Copy


def broken_rules(copy):
    cases = asyncio.run(grade.run(copy))
    assert [case.unobservable for case in cases if case.unobservable] == []
    return {finding.rule for case in cases for finding in case.findings}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", [*LESSONS, HUNT])
def test_the_starter_fails_and_the_solution_passes(tmp_path, lesson, language):
    copy = Copy(tmp_path / "my work", language, lesson)
    copy.create()
    broken = broken_rules(copy)
    assert (copy.mutant.rule if lesson == HUNT else LESSONS[lesson]["rule"]) in broken
    assert "R1" not in broken
    shutil.copy(copy.solution, copy.file)
    assert broken_rules(copy) == set()


def test_a_made_up_tool_result_does_not_pass(tmp_path):
    copy = Copy(tmp_path, "python", "2")
    copy.create()
    copy.file.write_text(
        copy.file.read_text().replace('"tool_call_id": "?"', '"tool_call_id": call["id"]')
    )
    assert broken_rules(copy) == {"R5"}


def test_a_learners_work_is_never_overwritten(tmp_path):
    (tmp_path / "minimal.py").write_text("mine")
    with pytest.raises(CannotRun, match="left as it is"):
        Copy(tmp_path, "python", "1").create()
    assert (tmp_path / "minimal.py").read_text() == "mine"


def test_watching_grades_again_after_a_change(tmp_path):
    copy = Copy(tmp_path, "python", "1")
    copy.create()
    command = [sys.executable, "-m", "teaching", "grade", tmp_path, "--watch"]
    with subprocess.Popen(command, cwd=SOURCES, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            assert any("X1" in line for line in watcher.stdout)
            shutil.copy(copy.solution, copy.file)
            assert any("All pass" in line for line in watcher.stdout)
        finally:
            watcher.kill()
