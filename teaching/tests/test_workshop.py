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


@pytest.mark.parametrize(
    ("lesson", "old", "new", "words"),
    [
        ("1", ', "tools": TOOLS', "", "has no tools"),
        ("1", "Bearer ", "", "Authorization header"),
        ("1", "    return choice\n", "", "what `complete` gives back"),
        ("1", "timeout=120,", "timeout=120,,", "SyntaxError"),
        ("2", "json.dumps(result)", "str(result)", "not JSON"),
        ("2", "json.dumps(result)", '"{}"', "should be 'rain'"),
        ("3", 'str(message["content"])', "message", "a line to itself"),
        ("3", 'sys.exit("The step limit was reached.")', 'return "Too many."', "exited with 0"),
        ("3", "range(MAX_STEPS)", "range(MAX_STEPS + 1)", "give up after the fifth"),
    ],
)
def test_a_beginners_mistake_fails_in_words_that_fit_it(tmp_path, capsys, lesson, old, new, words):
    copy = Copy(tmp_path, "python", lesson)
    copy.file.write_text(copy.solution.read_text().replace(old, new))
    assert not grade.show(copy, asyncio.run(grade.run(copy)))
    assert words in capsys.readouterr().out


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
