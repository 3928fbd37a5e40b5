"""The judge is measured here: it must catch every bug, and pass every sound design."""

import json
import shlex
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from loopcheck.cli import main
from loopcheck.rules import RULES

HERE = Path(__file__).parent
BUGS = yaml.safe_load((HERE / "bugs.yaml").read_bytes())
DESIGNS = yaml.safe_load((HERE / "designs.yaml").read_bytes())


def edited(sources, old, new):
    """The lines of `new` are indented as the line in which `old` stands."""
    places = [name for name, text in sources.items() for _ in range(text.count(old))]
    assert len(places) == 1, f"{old!r} must stand once in loop/, and is in {places}"
    before, _, after = sources[places[0]].partition(old)
    line = before.rpartition("\n")[2]
    indent = " " * (len(line) - len(line.lstrip()))
    return sources | {places[0]: before + new.replace("\n", "\n" + indent) + after}


def build(folder, *variants):
    """The command that starts a copy of the loop with the edits of these bugs and designs."""
    sources = {path.name: path.read_text("utf-8") for path in (HERE / "loop").glob("*.py")}
    for variant in variants:
        for old, new in variant["edits"].items():
            sources = edited(sources, old, new)
    for name, text in sources.items():
        compile(text, name, "exec")
        (folder / name).write_text(text, "utf-8")
    return shlex.join([sys.executable, "-S", "-X", "utf8", str(folder / "agent.py")])


def judge(folder, variants, *words):
    """The exit status, and the rules broken in each scenario that could be observed."""
    command = build(folder, *variants)
    words = ["run", "--command", command, "--hosted-tool", "--report", str(folder), *words]
    done = CliRunner().invoke(main, words, catch_exceptions=False)
    print(done.output)
    cases = json.loads((folder / "report.json").read_bytes())["cases"]
    return done.exit_code, {
        case["scenario"]: [finding["rule"] for finding in case["findings"]]
        for case in cases
        if not case["unobservable"]
    }


@pytest.mark.parametrize("design", [None, "streaming"])
def test_the_sound_loop_passes_a_whole_run_with_every_scenario_that_shows_a_bug(design, tmp_path):
    variants = [DESIGNS[design]] if design else []
    status, broken = judge(tmp_path, variants, "--chat", "--concurrency", "8")
    showing = [bug["scenario"] for bug in BUGS.values() if bug.get("design") == design]
    assert (status, broken) == (0, {name: [] for name in [*broken, *showing]})


@pytest.mark.parametrize("name", BUGS)
def test_a_bug_breaks_the_rule_that_names_its_cause(name, tmp_path):
    bug = BUGS[name]
    variants = [DESIGNS[bug["design"]], bug] if "design" in bug else [bug]
    status, broken = judge(tmp_path, variants, "-k", bug["scenario"], *bug.get("flags", []))
    assert bug["rule"] in broken[bug["scenario"]]
    assert status == 1


@pytest.mark.parametrize("name", DESIGNS)
def test_a_sound_design_gets_no_finding(name, tmp_path):
    design = DESIGNS[name]
    flags, also = design.get("flags", []), design.get("also", [])
    patterns = ["core", *also, *(["turns"] if "--chat" in flags else [])]
    chosen = [word for pattern in patterns for word in ("-k", pattern)]
    status, broken = judge(tmp_path, [design], *chosen, *flags)
    observed = [*broken, "core/chain", "core/parallel-calls", *also]
    assert (status, broken) == (0, {scenario: [] for scenario in observed})


def test_every_rule_that_binds_anybody_has_a_bug():
    binding = {rule.id for rule in RULES.values() if rule.level != "convention"}
    assert {bug["rule"] for bug in BUGS.values()} == binding - {
        "X28"
    }  # it needs a scenario of one's own
