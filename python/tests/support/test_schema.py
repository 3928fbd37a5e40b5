import json
from pathlib import Path

import pytest
from triloop.support.schema import fits
from triloop.support.schema.parts import is_enforced, reachable

SUITE = Path(__file__).parents[4] / "shared" / "json-schema-suite"


def applies(schema):
    parts = [part for _, part in reachable(schema, schema, "") if isinstance(part, dict)]
    return all(is_enforced(part, schema) for part in parts)


@pytest.mark.skipif(
    not SUITE.exists(), reason="the JSON Schema Test Suite is not beside the checkout"
)
def test_the_checker_passes_the_official_suite():
    groups = [group for path in SUITE.rglob("*.json") for group in json.loads(path.read_bytes())]
    cases = [(group["schema"], case) for group in groups for case in group["tests"]]
    applicable = [(schema, case) for schema, case in cases if applies(schema)]
    assert len(applicable) == 405
    assert [
        case for schema, case in applicable if fits(schema, case["data"]) != case["valid"]
    ] == []
    assert [
        case for schema, case in cases if case["valid"] and not fits(schema, case["data"])
    ] == []
