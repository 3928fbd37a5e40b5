"""The project's own wording, and ways to shorten other people's."""

import re

from triloop.support.fixtures import LIMITS, load

TEXTS: dict[str, str] = load("texts")
SPACE = " \t\r\n"


def say(key: str, /, **values: object) -> str:
    return TEXTS[key].format(**values)


def is_blank(text: str) -> bool:
    return not text.strip(SPACE)


def cut(text: str, chars: int) -> str:
    """Shorten to at most `chars` code points, the mark of the cut included."""
    mark = say("tool.cut")
    return text if len(text) <= chars else text[: chars - len(mark)] + mark


def excerpt(text: str) -> str:
    """One short line, to quote in an error."""
    return cut(re.sub(f"[{SPACE}]+", " ", text).strip(" "), LIMITS["excerpt_chars"])


def well_formed(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot carry."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
