"""The command line: options, a chat, a batch, and what a person sees."""

from triloop.cli.command import main

__all__ = ["main"]
