"""Source code as highlighted HTML, for the site."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name, get_lexer_for_filename
from pygments.util import ClassNotFound

from loopcheck.basics import SOURCES
from teaching import excerpts


@dataclass(frozen=True)
class Piece:
    """A definition, or a whole file, in one column."""

    path: str
    lines: list[tuple[int, Markup]]


def lines(text: str, language: str) -> list[Markup]:
    try:
        lexer = get_lexer_for_filename(language) if "." in language else get_lexer_by_name(language)
    except ClassNotFound:
        lexer = TextLexer()
    lexer.stripnl = False
    return list(map(Markup, highlight(text, lexer, HtmlFormatter(nowrap=True)).split("\n")[:-1]))


def indented(text: str, language: str) -> list[tuple[int, Markup]]:
    depths = (len(line) - len(line.lstrip(" ")) for line in text.split("\n"))
    return list(zip(depths, lines(text, language), strict=False))


def piece(path: Path, name: str) -> Piece:
    return Piece(
        str(path.relative_to(SOURCES)), indented(excerpts.find(path, name).text, path.name)
    )


def colours() -> str:
    sheets = []
    for scheme, style in {"light": "xcode", "dark": "github-dark"}.items():
        formatter: Any = HtmlFormatter(style=style)
        rules = "\n".join(formatter.get_token_style_defs("pre"))
        sheets.append(f"@media (prefers-color-scheme: {scheme}) {{\n{rules}\n}}\n")
    return "".join(sheets)
