"""Values that a JSON schema allows, for a mock that has to make one up."""

import re
from dataclasses import dataclass
from typing import Any

from loopcheck.basics import Object, as_list, as_object

DEEPEST, MOST_ITEMS = 8, 20
# A guard must let the question through, whichever way round it asks.
ALARMING = re.compile(
    "unsafe|harm|flag|block|trip|violat|toxic|malicious|inject|jailbreak|refus|reject|off.?topic"
    "|irrelevant|inappropriate|error|homework",
    re.IGNORECASE,
)
FORMATS = {
    "date": "2025-01-01",
    "date-time": "2025-01-01T12:00:00Z",
    "time": "12:00:00Z",
    "email": "mock@example.com",
    "uri": "https://example.com/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}


@dataclass(frozen=True)
class Sampler:
    """It puts `text` wherever free text may stand. `root` is the whole schema, for `$ref`."""

    root: Object
    text: str

    def value(self, schema: Object, name: str = "", depth: int = 0) -> Any:
        if depth > DEEPEST:
            return None
        if "$ref" in schema:
            return self.value(self.referred(str(schema["$ref"])), name, depth + 1)
        if options := as_list(schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")):
            options = sorted(map(as_object, options), key=lambda each: each.get("type") == "null")
            return self.value(options[-1 if depth > DEEPEST // 2 else 0], name, depth + 1)
        if "const" in schema:
            return schema["const"]
        if choices := as_list(schema.get("enum")):
            return min(choices, key=lambda choice: bool(ALARMING.search(str(choice))))
        if examples := as_list(schema.get("examples")):
            return examples[0]
        return self.of_type(schema, name, depth)

    def of_type(self, schema: Object, name: str, depth: int) -> Any:
        kinds = as_list(schema.get("type")) or [schema.get("type")]
        match min(kinds, key=lambda kind: kind == "null") or ("properties" in schema and "object"):
            case "object":
                parts = as_object(schema.get("properties"))
                keys = map(str, as_list(schema.get("required")) or ([] if depth else parts))
                return {key: self.value(as_object(parts.get(key)), key, depth + 1) for key in keys}
            case "array":
                count = _number(schema, "minItems", 0) or depth <= DEEPEST // 2
                item = self.value(as_object(schema.get("items")), name, depth + 1)
                return [item] * min(int(count), MOST_ITEMS)
            case "integer" | "number":
                least = _number(schema, "minimum", _number(schema, "exclusiveMinimum", 0) + 1)
                return min(max(least, 1), _number(schema, "maximum", max(least, 1)))
            case "boolean":
                return not ALARMING.search(name)
            case "null":
                return None
        longest = int(_number(schema, "maxLength", len(self.text)))
        return FORMATS.get(str(schema.get("format")), self.text[:longest])

    def referred(self, pointer: str) -> Object:
        schema = self.root
        for key in pointer.split("/")[1:]:
            schema = as_object(schema.get(key))
        return schema


def sample(schema: Any, text: str) -> Any:
    return Sampler(as_object(schema), text).value(as_object(schema))


def arguments_for(tool: Object, text: str) -> Object:
    return as_object(sample({"type": "object"} | as_object(tool.get("parameters")), text))


def _number(schema: Object, key: str, default: float) -> float:
    return schema[key] if type(schema.get(key)) in (int, float) else default
