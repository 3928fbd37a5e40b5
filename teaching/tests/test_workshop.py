"""Every starter builds and fails for its reason, and every solution passes."""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from loopcheck.basics import LANGUAGES, SOURCES, CannotRun
from loopcheck.mutants import MUTANTS
from teaching import excerpts, grade
from teaching.workshop import BUGS, HUNT, LESSONS, Copy

WRONG = yaml.safe_load(Path(__file__).with_name("wrong_full.yaml").read_bytes())


def solved(copy):
    return copy.with_definition(excerpts.find(copy.solution, copy.exercise["name"]).text)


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
    copy.file.write_text(copy.solution.read_text() if lesson == HUNT else solved(copy))
    assert broken_rules(copy) == set()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("lesson", "later"), [("1", "2"), ("1", "3"), ("2", "3")])
def test_a_starter_gives_no_later_lesson_away(tmp_path, language, lesson, later):
    other = Copy(tmp_path, language, later)
    answer = excerpts.find(other.solution, other.exercise["name"]).as_written
    assert answer not in Copy(tmp_path, language, lesson).starter()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", ["4", "5"])
def test_what_a_page_offers_is_what_the_solution_uses(tmp_path, lesson, language):
    [page] = (SOURCES / "docs/workshop").glob(f"{lesson}-*.md")
    rows = [line.split("|") for line in page.read_text().splitlines() if line.startswith("|")]
    column = " ".join(row[2 + LANGUAGES.index(language)] for row in rows)
    offered = set(re.findall(r"`[(:]*([\w./?-]+)", column))
    source = Copy(tmp_path, language, lesson).solution.read_text()
    assert len(offered) >= 5
    assert [name for name in offered if name not in source] == []


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solution_is_refused_in_words_that_fit_it(tmp_path, capsys, name):
    wrong = WRONG[name]
    copy = Copy(tmp_path, wrong.get("language", "python"), str(wrong["lesson"]))
    copy.create()
    assert wrong["old"] in solved(copy)
    copy.file.write_text(solved(copy).replace(wrong["old"], wrong["new"]))
    assert not grade.show(copy, asyncio.run(grade.run(copy)))
    assert wrong["words"] in " ".join(capsys.readouterr().out.split())


def test_the_hunt_has_only_bugs_that_exist_and_tells_its_finding_once(tmp_path, capsys):
    seeded = {(each.language, each.name) for each in MUTANTS}
    assert {(language, name) for language in BUGS for name in BUGS[language]} <= seeded
    copy = Copy(tmp_path, "python", HUNT)
    copy.create()
    assert not asyncio.run(grade.grade(copy))
    assert capsys.readouterr().out.count("(MUST)") == 1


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
