"""What the first lessons ask of a minimal agent, beyond what any agent is held to."""

from collections.abc import Iterator

from loopcheck.basics import KEY, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.judge.case import Case
from loopcheck.messages import text_of
from loopcheck.rules import Finding


def findings(case: Case) -> list[Finding]:
    """For a case that broke no rule."""
    return [*_first_request(case), *_results(case), *_ending(case)]


def _first_request(case: Case) -> Iterator[Finding]:
    exchange = case.transcript.exchanges[0]
    if exchange.authorization != f"Bearer {KEY}":
        detail = f"The Authorization header is {exchange.authorization or 'missing'}."
        yield Finding("X10", detail, 0, mend='Send the word "Bearer", a space and the key.')
    if not exchange.request.get("tools"):
        detail = "The request has no tools, so the model could call none."
        yield Finding("X11", detail, 0, mend="Put the tools from the top of the file in the body.")


def _results(case: Case) -> Iterator[Finding]:
    """The mock answers whatever a tool says, so a made-up result would pass by the rules alone."""
    last = len(case.transcript.exchanges) - 1
    replies = [exchange.reply for exchange in case.transcript.exchanges if exchange.reply]
    calls = {call.sent["id"]: call for reply in replies for call in reply.calls}
    for index, message in enumerate(case.transcript.exchanges[last].messages):
        if not (call := calls.get(message.get("tool_call_id"))) or "result" not in call.data:
            continue
        result, condition = parse_json_or_none(text_of(message)), call.data["result"]["condition"]
        if result is None:
            mend = "Run the tool, and encode what it gives as JSON, which every model can read."
            yield Finding("R5", "The content is not JSON.", last, index, mend=mend)
        elif as_object(result).get("condition") != condition:
            detail = f"For {call.intended['city']}, the condition should be {condition!r}."
            mend = "Give the tool the parsed arguments, with the kind of keys that it reads."
            yield Finding("R5", detail, last, index, mend=mend)


def _ending(case: Case) -> Iterator[Finding]:
    (turn,), (ending,) = case.scenario.turns(), case.results
    printed = ending["stdout"].strip()
    if turn.answer is None and ending["status"] == 0:
        yield Finding("R3", f"There was no answer, but it exited with 0. It printed:\n{printed}")
    elif turn.answer is not None and turn.answer.strip() not in map(str.strip, printed.split("\n")):
        yield Finding("R2", f"The answer should have a line to itself. It printed:\n{printed}")
