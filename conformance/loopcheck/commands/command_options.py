"""The flags of `loopcheck run` that describe somebody else's agent."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from loopcheck import files
from loopcheck.basics import MODEL
from loopcheck.drivers.stranger import Stranger
from loopcheck.scenarios.script import WEATHER, Target

TIMEOUT_S = 30
OPTIONS = [
    click.option(
        "--command",
        metavar="CMD",
        help="Anybody's agent. It gets the question as its last argument.",
    ),
    click.option(
        "--chat", is_flag=True, help="CMD reads questions from standard input, one a line."
    ),
    click.option(
        "--hosted-tool",
        is_flag=True,
        help="CMD's weather tool is the one at $LOOPCHECK_TOOL_URL or $LOOPCHECK_MCP_URL.",
    ),
    click.option(
        "--tool",
        metavar="NAME",
        help=f"The one tool that the mock may call. [default: {WEATHER.name}]",
    ),
    click.option("--arguments", metavar="JSON", help="The arguments of every call of that tool."),
    click.option(
        "--final-tool",
        metavar="NAME",
        help="The tool through which CMD ends a turn, if its name does not say so.",
    ),
    click.option(
        "--model",
        metavar="NAME",
        default=MODEL,
        show_default=True,
        help="The model that CMD is told to ask.",
    ),
    click.option(
        "--port",
        type=click.IntRange(1, 65535),
        help="Listen here, one scenario at a time, for a service that CMD only pokes.",
    ),
    click.option(
        "--no-answer",
        metavar="REGEX",
        help="Output that matches is CMD's way of saying that it has no answer.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        default=TIMEOUT_S,
        show_default=True,
        help="Seconds for one run of CMD.",
    ),
    click.option(
        "--concurrency",
        type=click.IntRange(1),
        default=os.cpu_count() or 1,
        help="Runs of CMD at once.",
    ),
]


def options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(OPTIONS):
        function = option(function)
    return function


@dataclass(frozen=True)
class CommandFlags:
    command: str | None
    chat: bool
    hosted_tool: bool
    tool: str | None
    arguments: str | None
    final_tool: str | None
    model: str
    port: int | None
    no_answer: str | None
    timeout: float
    concurrency: int

    def words(self) -> list[str]:
        """Those that a verdict depends on, as they would be typed."""
        defaults = {"model": MODEL, "timeout": TIMEOUT_S, "concurrency": self.concurrency}
        words: list[str] = []
        for name, value in vars(self).items():
            if value not in (None, False, defaults.get(name)):
                flag = f"--{name.replace('_', '-')}"
                words += [flag] if value is True else [flag, _typed(value)]
        return words

    def stranger(self) -> Stranger:
        if not (self.command or "").strip():
            raise click.UsageError("--command needs a command.")
        return Stranger(
            str(self.command),
            self.target(),
            self.timeout,
            model=self.model,
            is_chat=self.chat,
            hosts_tool=self.hosted_tool,
            port=self.port,
            no_answer=self.no_answer_pattern(),
            final_tool=self.final_tool,
        )

    def target(self) -> Target:
        """The hosted tool takes a city, whatever the agent calls it."""
        name = self.tool or WEATHER.name
        if self.arguments is None and (name == WEATHER.name or self.hosted_tool):
            return Target(name, WEATHER.arguments)
        if not isinstance(arguments := files.parse_json_or_none(self.arguments or "{}"), dict):
            raise click.UsageError(
                """--arguments must be a JSON object, such as '{"city": "Paris"}'."""
            )
        return Target(name, arguments, fixed=True)

    def no_answer_pattern(self) -> re.Pattern[str] | None:
        if self.no_answer is None:
            return None
        try:
            pattern = re.compile(self.no_answer, re.MULTILINE)
        except re.error as error:
            raise click.UsageError(f"--no-answer is not a regular expression: {error}.") from None
        if pattern.search("Yes, take an umbrella."):
            raise click.UsageError("--no-answer matches an ordinary answer too. Make it narrower.")
        return pattern


def _typed(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
