"""What the second track's lessons ask for, beyond the rules that any agent is held to."""

from collections.abc import Iterator
from itertools import pairwise
from random import randrange

from loopcheck.basics import KEY, as_object
from loopcheck.files import parse_json_or_none
from loopcheck.judge.case import Case
from loopcheck.messages import text_of
from loopcheck.rules import Finding
from teaching.person import PROMPT

# No learner would write this name into a program.
MODEL = f"model-{randrange(1000, 10000)}"


def of_minimal(case: Case) -> list[Finding]:
    """For a case that broke no rule."""
    return [*_first_request(case), *_results(case), *_ending(case)]


def _first_request(case: Case) -> Iterator[Finding]:
    exchange = case.transcript.exchanges[0]
    if exchange.authorization != f"Bearer {KEY}":
        detail = f"The Authorization header is {exchange.authorization or 'missing'}."
        yield Finding("X10", detail, 0, mend='Send the word "Bearer", a space and the key.')
    if (model := exchange.request.get("model")) != MODEL:
        detail = f"The request asks for the model {model!r}, but LLM_MODEL is {MODEL!r}."
        yield Finding("X11", detail, 0, mend="Send the model from the top of the file.")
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


def of_first_lesson(case: Case) -> Iterator[Finding]:
    """Its file gives `complete` a system message and a question."""
    roles = [message["role"] for message in case.transcript.exchanges[0].messages]
    if roles != ["system", "user"]:
        detail = f"`complete` was given a system and a user message, but sent: {', '.join(roles)}."
        yield Finding("X11", detail, 0, mend="Send all the messages. The server remembers none.")


def of_retries(case: Case) -> Iterator[Finding]:
    """Only a streamed run is traced."""
    pairs = pairwise(case.transcript.exchanges)
    retries = sum(
        one.turn == then.turn and bool(one.reply and one.reply.fails) for one, then in pairs
    )
    if case.mode == "stream" and (events := case.stored["trace"]["retry"]) != retries:
        detail = f"The agent tried again {retries} time(s), and emitted {events} `retry` event(s)."
        yield Finding("R10", detail, mend="Emit one `retry` event before each wait.")


def of_approval(case: Case, says_yes: bool) -> Iterator[Finding]:
    """For a run in which a person answered at the terminal."""
    result = as_object(parse_json_or_none(text_of(case.transcript.exchanges[-1].messages[-1])))
    mend = "Ask about the call, and let it run only if the answer is yes."
    if PROMPT not in case.results[0]["stderr"]:
        yield Finding("X8", "The person at the terminal was never asked.", mend=mend)
    elif says_yes == ("error" in result):
        outcome = "yes, but the call was denied" if says_yes else "no, but the tool ran"
        yield Finding("X8", f"The person said {outcome}.", mend=mend)
