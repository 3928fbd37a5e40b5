"""The command line's flags."""

from __future__ import annotations

import argparse
from typing import NoReturn

from triloop.cli.jobs import CONTEXT
from triloop.stop import BadInput
from triloop.support.fixtures import LIMITS
from triloop.support.text import say

Options = argparse.Namespace


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(say("input.usage", detail=message))


def parse(words: list[str]) -> Options:
    parser = Parser(add_help=False, allow_abbrev=False)
    for switch in ("--stream", "--json", "--batch", "--version"):
        parser.add_argument(switch, action="store_true")
    parser.add_argument("-v", "--verbose", action="store_true")
    parser.add_argument("-h", "--help", action="store_true")
    for name in ("config", *CONTEXT):
        parser.add_argument(f"--{name}")
    for name in ("--approve", "--deny"):
        parser.add_argument(name, action="append", default=[])
    parser.add_argument("--concurrency", type=int, default=8)
    parser.add_argument("question", nargs="?")
    options = parser.parse_args(words)
    if not 1 <= options.concurrency <= LIMITS["concurrency"]:
        parser.error(say("usage.concurrency", limit=LIMITS["concurrency"]))
    if options.batch and options.question is not None:
        parser.error(say("usage.batch"))
    options.decisions = dict.fromkeys(options.approve, True) | dict.fromkeys(options.deny, False)
    if len(options.decisions) < len(options.approve + options.deny):
        parser.error(say("usage.decided_twice"))
    if options.decisions and (options.batch or options.question is not None):
        parser.error(say("usage.decisions"))
    return options
