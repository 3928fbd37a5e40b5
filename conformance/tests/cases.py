"""Cases made by hand, for the tests of reports and of known failures."""

from loopcheck.judge.case import Case
from loopcheck.reports.run import Run
from loopcheck.rules import Finding
from loopcheck.scenarios.scenario import Scenario
from loopcheck.scenarios.script import Reply
from loopcheck.transcript import Exchange, Prompt, Transcript, Transmission

SYSTEM = {"role": "system", "content": "Be brief."}
QUESTION = {"role": "user", "content": "Rain?"}
ANSWER = {"role": "assistant", "content": "Yes."}


def exchange(*messages, reply=None, turn=0, findings=(), **fields):
    """`reply` is spelled as in a scenario. A request with `findings` is rejected."""
    data = {"status": 400} if findings else reply or {"content": "Yes."}
    body = {"model": "m", "messages": list(messages or [QUESTION]), **fields}
    return Exchange(
        turn=turn,
        at=0,
        protocol="chat",
        path="/v1/chat/completions",
        authorization=None,
        request=body,
        prompt=Prompt(body),
        findings=list(findings),
        reply=None if findings else Reply.read(data, 0),
        sent=Transmission(data.get("status", 200), data.get("headers", {}), [b"the body"]),
    )


def case(name, *findings, exchanges=None, agent="command", **fields):
    """A finding may be given as just its rule."""
    return Case(
        Scenario(name, {"about": f"About {name}."}),
        "plain",
        agent,
        Transcript(exchanges=[exchange()] if exchanges is None else exchanges),
        findings=[Finding(each, "Wrong.") if isinstance(each, str) else each for each in findings],
        **fields,
    )


def run_of(cases, **fields):
    agents = {each.agent: "v1" for each in cases}
    return Run(agents, lambda each: f"loopcheck run -k {each.scenario.name}", **fields)
