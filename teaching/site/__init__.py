"""The static site: the Markdown in docs/, with the code that it links to shown in place."""

from teaching.site.pages import build

__all__ = ["build"]
