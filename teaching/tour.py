"""The step-through: a real run of the umbrella conversation, beside the three loop files."""

import asyncio

from loopcheck.basics import SOURCES, CannotRun, Object
from loopcheck.drivers import agents, runner
from loopcheck.scenarios import scenario
from teaching import code, excerpts

FILES = ["python/triloop/loop.py", "clojure/src/triloop/loop.clj", "elixir/lib/triloop/loop.ex"]
# How many messages there are by then, what happens, and the function at work in each language.
STEPS = [
    (2, "The question joins the system message.", "Loop.ask", "ask", "ask"),
    (3, "The model sees both. It replies with a call, not text.", "Loop.think", "think", "think"),
    (4, "The agent runs the tool, and answers the call by its id.", "Loop.act", "act", "act"),
    (5, "The model sees all four. This time it calls nothing.", "Loop.think", "think", "think"),
    (5, "A reply without calls ends the turn. It is the answer.", "Loop.end", "advance", "finish"),
]


def tour() -> Object:
    paths = [SOURCES / file for file in FILES]
    steps = [
        {
            "messages": count,
            "caption": caption,
            "lit": [[found.start, found.end] for found in map(excerpts.find, paths, names)],
        }
        for count, caption, *names in STEPS
    ]
    columns = [[code.piece(path, path.name)] for path in paths]
    return {"messages": asyncio.run(_messages()), "steps": steps, "three": columns}


async def _messages() -> list[Object]:
    await agents.prepare("python")
    async with runner.bench({"python": agents.launcher("python")}) as bench:
        case, _streamed = await bench.run(scenario.select(["core/umbrella"])[0])
    if case.findings:
        raise CannotRun("The Python agent fails core/umbrella, so there is nothing to show.")
    return list(case.results[0]["messages"])
