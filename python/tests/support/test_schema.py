import json
from pathlib import Path

import pytest
from triloop.support.schema import HOLDS, fits

SUITE = Path(__file__).parents[4] / "shared" / "json-schema-suite"
NOTES = {"$schema", "$comment", "description", "title", "default"}
KNOWN = {*HOLDS, *NOTES, "properties", "required", "items", "additionalProperties"}


def applies(schema):
    if isinstance(schema, bool):
        return True
    parts = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
    parts += [schema[key] for key in ("items", "additionalProperties") if key in schema]
    return set(schema) <= KNOWN and all(map(applies, parts))


@pytest.mark.skipif(
    not SUITE.exists(), reason="the JSON Schema Test Suite is not beside the checkout"
)
def test_the_checker_passes_the_official_suite():
    groups = [group for path in SUITE.glob("*.json") for group in json.loads(path.read_bytes())]
    cases = [(group["schema"], case) for group in groups for case in group["tests"]]
    applicable = [(schema, case) for schema, case in cases if applies(schema)]
    assert len(applicable) > 300
    assert [
        case for schema, case in applicable if fits(schema, case["data"]) != case["valid"]
    ] == []
    assert [
        case for schema, case in cases if case["valid"] and not fits(schema, case["data"])
    ] == []
