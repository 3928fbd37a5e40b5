"""Builds the static site from the Markdown in docs/, and the source that it links to."""

import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from loopcheck import files
from loopcheck.basics import SOURCES, CannotRun
from teaching import code, tour

THEME = Path(__file__).with_name("theme")
FRONT = SOURCES / "docs/side-by-side.md"
TEMPLATES = Environment(loader=FileSystemLoader(THEME), autoescape=True, undefined=StrictUndefined)
MARKDOWN = MarkdownIt(
    "commonmark", {"highlight": lambda text, language, _: "\n".join(code.lines(text, language))}
)
MARKDOWN.enable("table")

# A table of links under these three headings becomes three columns of the code that they name.
COLUMNS = re.compile(r"^\| Python \| Clojure \| Elixir \|\n.*\n\| (\[.*) \|$", re.MULTILINE)
LINK = re.compile(r"\[`?([^\]`]+)`?\]\(([^)]+)\)")
TOUR = "<!-- step-through -->"


def address(source: Path) -> Path:
    """Where a file of the project is, within the site."""
    inside = source.relative_to(SOURCES)
    if source == FRONT:
        return Path("index.html")
    return inside if source.suffix in (".png", ".svg") else inside.with_name(f"{inside.name}.html")


@dataclass
class Site:
    target: Path
    done: set[Path] = field(default_factory=set)

    def add(self, source: Path) -> None:
        """A file, and all that it links to. A broken link stops the build."""
        if source in self.done:
            return
        self.done.add(source)
        out = self.target / address(source)
        if source.suffix in (".png", ".svg"):
            out.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, out)
            return
        root = "../" * (len(address(source).parts) - 1)
        template = "slides.html" if source.stem == "slides" else "page.html"
        body = self.linked(self.body(source), source)
        title = re.search("<h1[^>]*>(.*?)</h1>", body)
        page = TEMPLATES.get_template(template).render(
            body=Markup(body),
            title=Markup(title[1] if title else source.name).striptags(),
            root=root,
            is_wide=source == FRONT,
            language="zh" if "zh" in source.parts or source.stem.endswith(".zh") else "en",
        )
        files.write_text(out, page)

    def body(self, source: Path) -> str:
        name = source.relative_to(SOURCES)
        if source.is_dir():
            text = "".join(
                f"- [{each.name}]({source.name}/{each.name})\n"
                for each in sorted(source.glob("[!._]*"))
            )
            return str(MARKDOWN.render(f"# {name}\n{text}"))
        if source.suffix != ".md":
            return _widget("source", name, code.indented(source.read_text("utf-8"), source.name))
        text = source.read_text("utf-8")
        tables = [_columns(row, source) for row in COLUMNS.findall(text)]
        html: str = MARKDOWN.render(COLUMNS.sub("<!-- columns -->", text))
        html = re.sub("<!-- columns -->", lambda _: _widget("columns", tables.pop(0)), html)
        html = re.sub(TOUR, lambda _: _widget("tour", tour.tour()), html)
        return re.sub(
            "<h([23])>(.*?)</h", lambda h: f'<h{h[1]} id="{_anchor(h[2])}">{h[2]}</h', html
        )

    def linked(self, html: str, source: Path) -> str:
        def relink(link: re.Match[str]) -> str:
            other = Path(os.path.normpath(source.parent / link[2]))
            if not other.exists():
                raise CannotRun(f"{source} links to {link[2]}, which does not exist.")
            self.add(other)
            return link[1] + os.path.relpath(address(other), address(source).parent)

        return re.sub(r'(<a href="|<img src=")(?!https?:)([^"#]+)', relink, html)


def _widget(name: str, *values: object) -> str:
    return str(getattr(TEMPLATES.get_template("widgets.html").module, name)(*values))


def _columns(row: str, source: Path) -> list[list[code.Piece]]:
    return [
        [code.piece((source.parent / path).resolve(), name) for name, path in LINK.findall(cell)]
        for cell in row.split(" | ")
    ]


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w-]", "", Markup(heading).striptags().lower().replace(" ", "-"))


def build(target: Path) -> Path:
    shutil.rmtree(target, ignore_errors=True)
    site = Site(target)
    for source in [FRONT, *SOURCES.glob("README*.md"), *SOURCES.glob("docs/**/*.md")]:
        site.add(source)
    files.write_text(target / "site.css", (THEME / "site.css").read_text("utf-8") + code.colours())
    shutil.copy(THEME / "site.js", target)
    return target / "index.html"
