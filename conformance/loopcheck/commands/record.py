"""`loopcheck record`."""

import asyncio
import json
import shlex
import signal
from pathlib import Path

import click
import yaml

from loopcheck import files
from loopcheck.basics import CannotRun
from loopcheck.commands import options
from loopcheck.drivers import agents
from loopcheck.drivers.command import execute
from loopcheck.mock import proxy, recording
from loopcheck.mock.server import serving
from loopcheck.reports import terminal
from loopcheck.scenarios.scenario import SUFFIXES


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("question", required=False)
@click.option("--command", metavar="CMD", help="The agent that asks. By default, the Python one.")
@options.port
def record(file: Path, question: str | None, command: str | None, port: int) -> None:
    """Proxy to the server at LLM_BASE_URL, and save what passes as a scenario in FILE.

    With no QUESTION, it listens for any client until you press Ctrl-C.
    """
    if file.exists() or file.suffix not in SUFFIXES:
        raise CannotRun(f"{file} must be a new file that ends in {' or '.join(SUFFIXES)}.")
    if command and not question:
        raise CannotRun("--command needs a QUESTION.")
    recorder = asyncio.run(_ask(question, command) if question else _listen(port))
    if not recorder.exchanges:
        raise CannotRun("No request passed through, so nothing was saved.")
    scenario = recording.scenario(recorder.exchanges)
    as_yaml = yaml.safe_dump(scenario, sort_keys=False, allow_unicode=True, width=100)
    files.write_text(file, json.dumps(scenario, indent=2) if file.suffix == ".json" else as_yaml)
    for exchange in recorder.exchanges:
        for finding in (each for each in exchange.findings if each.level == "MUST"):
            terminal.show_finding(finding, None)
    terminal.say(f"Saved. To replay it: loopcheck run --scenarios {shlex.quote(str(file))}")


async def _ask(question: str, command: str | None) -> proxy.Recorder:
    model = options.real_settings(None, {})["model"]
    if not command:
        await agents.build("python")
    async with proxy.upstream({}) as upstream, serving() as server:
        recorder = proxy.Recorder(upstream)
        with server.mount(recorder.handle) as url:
            env = agents.environment(f"{url}/v1") | {"LLM_MODEL": model, "OPENAI_MODEL": model}
            ours = shlex.join(map(str, [*agents.launcher("python"), "--"]))
            ending = await execute(command or ours, question, env, proxy.TIMEOUT_S)
    terminal.say(ending.stdout.strip() or ending.last_words)
    return recorder


async def _listen(port: int) -> proxy.Recorder:
    stopped = asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(each, stopped.set)
    async with proxy.upstream({}) as upstream, serving(port) as server:
        recorder = proxy.Recorder(upstream, passes_key=True)
        server.default = recorder.handle
        terminal.say(f"Recording at {server.url}/v1 until you press Ctrl-C.")
        await stopped.wait()
    return recorder
