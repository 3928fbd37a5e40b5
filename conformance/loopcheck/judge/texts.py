"""Is one text inside another? An agent may quote it or lay it out, and still not change it."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from loopcheck.files import parse_json_or_none

JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
# JSON may stand inside JSON, but hardly deeper than this.
ESCAPED_AT_MOST = 3
CLOSING_TAG = re.compile(r"</\w+>")
TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
MARGIN = " \t\r│┃║|"


def holds(text: str, wanted: str) -> bool:
    """As it is, or escaped inside JSON or XML."""
    return any(wanted in reading for reading in _readings(text))


def shows(text: str, wanted: str) -> bool:
    """It holds it, or has it laid out: coloured, wrapped, boxed, quoted or as a Python literal."""
    if holds(text, wanted):
        return True
    escaped = repr(f'"{wanted}')[2:-1]
    spellings = {wanted, escaped, escaped.replace("\\'", "'")}
    pages = map(_without_layout, _readings(text))
    return any(_has_lines(page, spelling) for page in pages for spelling in spellings)


def spelled(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _readings(text: str, depth: int = ESCAPED_AT_MOST) -> Iterator[str]:
    yield text
    if "&" in text and CLOSING_TAG.search(text):
        yield html.unescape(text)
    for string in JSON_STRING.findall(text) if depth else []:
        if "\\" in string:
            yield from _readings(parse_json_or_none(string) or "", depth - 1)


def _without_layout(text: str) -> str:
    lines = TERMINAL_CODE.sub("", text).split("\n")
    return "\n".join(line.strip(MARGIN).removeprefix("> ") for line in lines)


def _has_lines(page: str, wanted: str) -> bool:
    """A line may be wrapped anywhere, and a label may stand before it. No space may be lost."""
    start = 0
    for line in filter(None, _without_layout(wanted).split("\n")):
        words = ["\n?".join(map(re.escape, word)) for word in line.split()]
        if not (found := re.compile(r"\s+".join(words)).search(page, start)):
            return False
        start = found.end() + 1
    return True
