"""`make mutants` runs them all. These keep the list from going stale in between."""

import pytest

from loopcheck import mutants
from loopcheck.basics import SOURCES
from loopcheck.rules import RULES
from loopcheck.scenarios import scenario


@pytest.mark.parametrize("mutant", mutants.MUTANTS, ids=lambda mutant: mutant.name)
def test_each_seeded_bug_still_fits_its_file_and_scenario(mutant):
    source = (SOURCES / mutant.file).read_text()
    assert mutant.applied_to(source) != source
    assert [each.name for each in scenario.select([mutant.scenario])] == [mutant.scenario]


def test_every_rule_has_a_seeded_bug():
    """The zoo has one for each of the other rules."""
    ours = {rule.id for rule in RULES.values() if not rule.for_commands}
    assert {mutant.rule for mutant in mutants.MUTANTS} == ours
