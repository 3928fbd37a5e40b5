import sys
from threading import Event

import pytest
from triloop import Agent, BadInput, Tool, ToolError
from triloop.seams import Call

SETTINGS = {"model": "m", "base_url": "http://127.0.0.1:9/v1", "tools": [], "retry_base_s": 0}


def answer_of(function, **options):
    agent = Agent(SETTINGS, tools=[Tool("t", "A tool.", {"type": "object"}, function, **options)])
    return agent.loop.run(Call("c1", "t", {}), False).text


def raises(error):
    def function():
        raise error

    return function


@pytest.mark.parametrize(
    ("function", "text"),
    [
        (lambda: "plain", "plain"),
        (lambda: None, "null"),
        (lambda: {"b": 1e21, "a": (1.0, "北")}, '{"a":[1,"北"],"b":1000000000000000000000}'),
        (lambda: "half \ud83d", "half \ufffd"),
        (raises(ToolError("Try Paris.")), '{"error":"Try Paris."}'),
        (raises(KeyError("a secret")), '{"error":"The tool failed unexpectedly."}'),
        (sys.exit, '{"error":"The tool failed unexpectedly."}'),
        (object, '{"error":"The tool failed unexpectedly."}'),
    ],
)
def test_whatever_a_tool_does_becomes_text(function, text):
    assert answer_of(function) == text


def test_a_hung_tool_is_abandoned():
    assert (
        answer_of(Event().wait, timeout_s=0.05)
        == '{"error":"The tool gave no result within 0.05 s."}'
    )


@pytest.mark.parametrize(("idempotent", "runs"), [(True, 3), (False, 1)])
def test_only_an_idempotent_tool_is_run_again(idempotent, runs):
    seen = []

    def busy():
        seen.append("run")
        raise ToolError("Busy.", temporary=True)

    assert (answer_of(busy, idempotent=idempotent), len(seen)) == ('{"error":"Busy."}', runs)


def test_a_name_that_servers_reject_is_refused():
    with pytest.raises(BadInput, match='"my tool" must be unique'):
        Agent(SETTINGS, tools=[Tool("my tool", "A tool.", {}, print)])
