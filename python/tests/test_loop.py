from collections import Counter

from triloop.conversation import Conversation
from triloop.loop import Loop
from triloop.seams import Call, Outcome, Reply

SYSTEM = {"role": "system", "content": "Be brief."}
ASKING = {"role": "assistant", "content": None, "tool_calls": ["…"]}
ANSWER = {"role": "assistant", "content": "5"}
CALLS = Reply(ASKING, [Call("c1", "add", {})], "answer", Counter(prompt_tokens=2))
DONE = Reply(ANSWER, [], "answer", Counter(prompt_tokens=3, completion_tokens=1))


def scripted(*replies, outcome=None, emit=lambda event: None, max_steps=5):
    script, outcome = iter(replies), outcome or Outcome("5")
    return Loop(Conversation(SYSTEM), lambda _: next(script), lambda *_: outcome, emit, max_steps)


def test_a_call_is_answered_and_the_model_asked_again():
    events = []
    result = scripted(CALLS, DONE, emit=events.append).ask("2+3?")
    turn = [
        {"role": "user", "content": "2+3?"},
        ASKING,
        {"role": "tool", "tool_call_id": "c1", "content": "5"},
        ANSWER,
    ]
    assert (result.stop, result.answer, result.steps) == ("answer", "5", 2)
    assert result.messages == [SYSTEM, *turn]
    assert result.usage == {"prompt_tokens": 5, "completion_tokens": 1}
    assert [event["message"] for event in events if event["event"] == "message"] == turn


def test_a_second_turn_starts_its_counts_afresh():
    loop = scripted(CALLS, DONE, DONE)
    loop.ask("2+3?")
    result = loop.ask("Again?")
    assert (result.steps, result.usage["prompt_tokens"], len(result.messages)) == (1, 3, 3)


def test_three_failed_steps_hand_off():
    result = scripted(CALLS, CALLS, CALLS, outcome=Outcome("no", failed=True)).ask("2+3?")
    assert (result.stop, result.messages[-1]["content"]) == ("handoff", result.answer)


def test_the_step_limit_closes_the_turn():
    result = scripted(CALLS, max_steps=1).ask("2+3?")
    assert (result.stop, result.answer, result.messages[-1]["role"]) == (
        "max_steps",
        None,
        "assistant",
    )
