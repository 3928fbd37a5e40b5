"""Each commit tries its own share of the seeded bugs. `make mutants` tries them all."""

import asyncio
import random
import subprocess

from loopcheck import mutants
from loopcheck.basics import SOURCES

# A bug in Clojure or Elixir costs a compilation.
SHARE = {"python": 6, "clojure": 1, "elixir": 1}


def test_this_commits_share_of_the_seeded_bugs_is_caught():
    commit = subprocess.run(["git", "rev-parse", "HEAD"], cwd=SOURCES, capture_output=True).stdout
    dice = random.Random(commit)
    chosen = [
        name
        for language, count in SHARE.items()
        for name in dice.sample([m.name for m in mutants.MUTANTS if m.language == language], count)
    ]
    assert asyncio.run(mutants.main(chosen))
