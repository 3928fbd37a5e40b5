"""The theme's templates, and the words in them, in English and Chinese."""

from pathlib import Path

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

THEME = Path(__file__).with_name("theme")
WORDS = yaml.safe_load((THEME / "words.yaml").read_bytes())
TEMPLATES = Environment(
    loader=FileSystemLoader(THEME),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(name: str, locale: str, **values: object) -> str:
    return TEMPLATES.get_template(f"{name}.html").render(values, locale=locale, words=WORDS[locale])


def widget(name: str, *values: object) -> str:
    return str(getattr(TEMPLATES.get_template("widgets.html").module, name)(*values))
