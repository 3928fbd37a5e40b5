"""Options that several commands share."""

from pathlib import Path

import click

from loopcheck.basics import LANGUAGES
from loopcheck.scenario import BUILT_IN

patterns = click.option(
    "-k", "patterns", multiple=True, metavar="PATTERN", help="A group, a name, or part of one."
)
scenarios = click.option(
    "--scenarios",
    "place",
    type=click.Path(exists=True, path_type=Path),
    default=BUILT_IN,
    help="A folder or file of your own scenarios, in place of the built-in ones.",
)
agents = click.option(
    "--agent", "languages", multiple=True, type=click.Choice(LANGUAGES), help="By default, all three."
)
