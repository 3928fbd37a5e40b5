"""Small programs, as they were written against 0.1.0. They must go on working unchanged."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import triloop
from triloop import Agent, BadInput, Result, Tool, ToolError
from triloop.conversation import TOKEN_KINDS, Conversation, Turn, gist
from triloop.loop import Loop
from triloop.seams import Call, Complete, Emit, Outcome, Reply, Run, Send

SYSTEM = {"role": "system", "content": "Be brief."}
QUESTION = {"role": "user", "content": "2+3?"}
ASKING = {"role": "assistant", "content": None, "tool_calls": ["…"]}
ANSWER = {"role": "assistant", "content": "5"}


def test_the_front_names_stay():
    assert {"Agent", "BadInput", "Result", "Tool", "ToolError"} <= set(triloop.__all__)


def test_an_agent_with_its_own_tool_and_a_wrapped_seam(loopcheck_mock):
    def closed():
        raise ToolError("Closed.")

    settings = {"model": "m", "base_url": loopcheck_mock.base_url, "tools": []}
    agent = Agent(settings, tools=[Tool("shop", "A shop.", {"type": "object"}, closed)])
    run, outcomes = agent.loop.run, []

    def watched(call, last_step):
        outcomes.append(run(call, last_step))
        return outcomes[-1]

    agent.loop.run = watched
    result = agent.ask("Is it open?")
    assert outcomes == [Outcome('{"error":"Closed."}', failed=True)]
    assert (type(result), result.stop) == (Result, "answer")
    assert agent.conversation.turn == result.messages[1:]
    with pytest.raises(BadInput):
        agent.ask(" ")


def test_a_loop_on_seams_of_ones_own():
    calls = Reply(ASKING, [Call("c1", "add", {})], "answer", Counter(prompt_tokens=2))
    replies = iter([calls, Reply(ANSWER, [], "answer", Counter(completion_tokens=1))])

    class Scripted(Send):
        def __call__(self, request, /):
            return next(replies)

    class Whole(Complete):
        def __call__(self, conversation, /):
            return Scripted()({"messages": conversation.turn})

    class Five(Run):
        def __call__(self, call, last_step, /):
            return Outcome("5")

    class Quiet(Emit):
        def __call__(self, event, /):
            pass

    loop = Loop(Conversation(SYSTEM), Whole(), Five(), Quiet(), max_steps=5)
    loop.conversation.begin()
    loop.add(QUESTION)
    loop.act(loop.think())
    assert loop.conversation.turn[-1] == {"role": "tool", "tool_call_id": "c1", "content": "5"}
    usage = dict(zip(TOKEN_KINDS, [0, 1]))
    assert loop.ask("2+3?") == Result("answer", "5", 1, [SYSTEM, QUESTION, ANSWER], usage)


def test_a_conversation_by_hand():
    conversation = Conversation(SYSTEM, history=[Turn([QUESTION, ANSWER])])
    conversation.note(summary="Sums.")
    conversation.count_failures([Outcome("No.", failed=True)])
    assert (conversation.notes, conversation.failed_steps) == ({"summary": "Sums."}, 1)
    assert gist(conversation.history[0]) == "User: 2+3?\nAssistant: 5"


@pytest.mark.parametrize(
    "start", [["-c", "from triloop.cli import main; main()"], ["-m", "triloop"]]
)
def test_the_command_line_starts_from_python(start):
    environment = os.environ | {"PYTHONPATH": str(Path(triloop.__file__).parents[1])}
    said = subprocess.check_output([sys.executable, *start, "--version"], env=environment)
    assert said.startswith(f"triloop {triloop.__version__}: Python ".encode())
