"""Servers built with MCP's official SDKs, over both transports. They are installed on first use."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from cache import folder, from_pypi, run, toolchain
from mcp_support import calls, converse, offered

HERE = Path(__file__).parent
# The first speaks only the legacy era, and the second both.
PYTHON = {"python1": "mcp==1.30.0", "python2": "mcp==2.4.1"}
TYPESCRIPT = ["@modelcontextprotocol/sdk@1.32.3", "zod@4.6.7"]


def python_server(package):
    place = f"PYTHONPATH={from_pypi(package)}"
    return ["env", place, sys.executable, "-S", str(HERE / "sdk_server.py")]


def typescript_server():
    """Node looks for packages beside the script, so it runs a copy."""
    programs = Path(npm).parent if (npm := shutil.which("npm")) else toolchain("node")
    env = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    install = (programs / "npm", "install", "--ignore-scripts", *TYPESCRIPT, "--prefix")
    place = folder("mcp-typescript", TYPESCRIPT, lambda at: run(*install, at, env=env))
    return [str(programs / "node"), shutil.copy(HERE / "sdk_server.mjs", place)]


@pytest.fixture(scope="module")
def servers():
    commands = {name: python_server(package) for name, package in PYTHON.items()}
    commands["typescript"] = typescript_server()
    found = {name: {"command": first, "args": rest} for name, (first, *rest) in commands.items()}
    with ExitStack() as stack:
        for name, command in commands.items():
            process = stack.enter_context(
                subprocess.Popen([*command, "http"], stdout=subprocess.PIPE)
            )
            stack.callback(process.kill)
            found[f"{name}_http"] = {
                "url": f"http://127.0.0.1:{int(process.stdout.readline())}/mcp"
            }
        yield found


def test_each_lists_and_runs_its_tools(agent, loopcheck_mock, servers):
    sound, wrong = [{"code": "P1", "count": "2"}, {"code": "P2"}], [{"code": "umbrella"}]
    steps = [calls(f"{name}__total", {"items": sound}, {"items": wrong}) for name in servers]
    for step, name in zip(steps, servers, strict=True):
        step["calls"].append({"name": f"{name}__fail", "arguments": {}})
    told, err = converse(agent, loopcheck_mock, servers, *steps)
    assert (told[::3], err) == (["3 件"] * 6, "")
    assert ["items[0].code must match the pattern" in text for text in told[1::3]] == [True] * 6
    assert [text.startswith('{"error":') for text in told[2::3]] == [True] * 6
    tools = offered(loopcheck_mock.requests[0])
    assert [tools[f"{name}__total"]["description"] for name in servers] == ["Count the items."] * 6
