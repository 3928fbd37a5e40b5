"""What a line of code reads from the shared fixtures, so that a listing can show it in place."""

import json
import re

from loopcheck.basics import FIXTURES

TEXTS: dict[str, str] = json.loads((FIXTURES / "texts.json").read_bytes())
LIMITS: dict[str, int] = json.loads((FIXTURES / "limits.json").read_bytes())

# "stop.handoff", or :stop.handoff in Clojure.
KEY = re.compile(r'[":](\w+\.[\w.]+)')
# A key whose end is worked out: f"stop.{reason}", (str "stop." reason) or "stop.#{reason}".
FAMILY = re.compile(r'"(\w+\.)(?:\{|"|#\{)')
# LIMITS["facts"], (:facts limits) or Fixtures.limit("facts").
LIMIT = re.compile(r"""LIMITS\[["'](\w+)|\(:(\w+) limits\)|Fixtures\.limit\("(\w+)""")


def used_in(line: str) -> dict[str, str]:
    """Each text and limit that the line names, by its key."""
    families = tuple(FAMILY.findall(line))
    keys = [*KEY.findall(line), *(key for key in TEXTS if key.startswith(families))]
    limits = map("".join, LIMIT.findall(line))
    return {key: f"“{TEXTS[key]}”" for key in keys if key in TEXTS} | {
        name: f"= {LIMITS[name]:,}" for name in limits if name in LIMITS
    }
