"""The six tasks of docs/library.md. Run: scripts/run python/examples/library.py"""

import asyncio
import json
from contextlib import suppress
from typing import Any

from triloop import Agent, ToolError

ORDERS = {1: "shipped", 2: "packed"}


def find_order(number: int) -> str:
    """Look up the status of one order.

    Args:
        number: As printed on the receipt.
    """
    if number not in ORDERS:
        raise ToolError("There is no such order. Ask the customer for the number.")
    return ORDERS[number]


def own_tool() -> None:
    agent = Agent({"tools": []}, tools=[find_order])
    result = agent.ask("Where is order 1?")
    print(result.stop, result.answer)


def history() -> None:
    first = Agent({"tools": []})
    first.ask("I am Ann.")
    row = json.dumps(first.messages)

    second = Agent({"tools": []}, messages=json.loads(row))
    second.ask("Who am I?")
    print(len(second.messages), "messages")


def events() -> None:
    def show(event: dict[str, Any]) -> None:
        if event["event"] == "text":
            print(event["text"], end="", flush=True)

    Agent({"tools": [], "stream": True}, emit=show).ask("Hello!")
    print()


async def cancel() -> None:
    async def search_archive() -> None:
        """Search the archive, slowly."""
        await asyncio.sleep(60)

    agent = Agent({"tools": []}, tools=[search_archive])
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(agent.ask_async("Find my first order."), timeout=1)
    print(agent.messages[-1]["content"])


def pause() -> None:
    def refund(number: int) -> str:
        """Refund one order."""
        return "refunded"

    settings = {"tools": [], "needs_approval": ["refund"], "on_approval": "pause"}
    asker = Agent(settings, tools=[refund])
    paused = asker.ask("Refund order 1.")
    print(paused.stop, paused.pending[0]["name"])

    # Later, and perhaps in another process.
    resumer = Agent(settings, tools=[refund], messages=asker.messages)
    print(resumer.resume({call["id"]: True for call in resumer.pending}).answer)


def mcp() -> None:
    clock = {"command": "python3", "args": ["python/examples/clock_server.py"]}
    agent = Agent({"tools": [], "mcp_servers": {"clock": clock}})
    print(agent.ask("What time is it?").answer)


own_tool()
history()
events()
asyncio.run(cancel())
pause()
mcp()
