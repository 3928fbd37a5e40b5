"""The official SDKs read what the mock sends, with their strict validation and stream helpers."""

import json
from dataclasses import replace

import anthropic
import openai
import pytest

from loopcheck import protocols
from loopcheck.files import parse_json_or_none
from loopcheck.history import has_lone_surrogate
from loopcheck.protocols import delivery
from loopcheck.scenarios import scenario
from loopcheck.scenarios.script import USAGE, Reply

USER = {"role": "user", "content": "Rain?"}
STRICT = {"api_key": "dummy", "max_retries": 0, "_strict_response_validation": True}
SAID = ("content", "calls", "message", "finish", "usage", "piece")
CACHED = USAGE | {"prompt_tokens_details": {"cached_tokens": 4}}
MORE = [
    {"content": "Wet.", "calls": [{}, {"name": "clock"}], "message": {"reasoning_content": "Hm."}},
    {"content": "Wet.", "usage": CACHED},
]


def replies(name):
    """Each different reply of the scenarios that run over this protocol."""
    found = {}
    for each in scenario.select():
        if name in protocols.of(each) and not each.data.get("heavy"):
            for reply in (reply for turn in each.turns() for reply in turn.replies):
                said = {key: value for key, value in reply.data.items() if key != "request"}
                found.setdefault(json.dumps(said), reply)
    return [*found.values(), *(Reply.read(data, 0) for data in MORE)]


def well_formed(name):
    """Without their timing, which no parser sees."""
    return [
        replace(reply, data={key: reply.data[key] for key in SAID if key in reply.data})
        for reply in replies(name)
        if not (delivery.is_raw(reply) or "breaks" in reply.data)
        and protocols.named(name).can_render(reply)
        and {type(as_number) for as_number in counts(reply)} == {int}
    ]


def counts(reply):
    return [(reply.usage or {}).get(key) for key in ("prompt_tokens", "completion_tokens")]


def meaning(reply):
    calls = [call.sent["function"] for call in reply.calls]
    return {
        "text": reply.message["refusal"] or reply.text,
        "reasoning": reply.message.get("reasoning_content") or "",
        "calls": [[call["name"], parsed(call["arguments"])] for call in calls],
        "usage": counts(reply),
    }


def parsed(arguments):
    return arguments if isinstance(arguments, dict) else parse_json_or_none(arguments)


@pytest.fixture
def responses(loopcheck_mock):
    with openai.OpenAI(base_url=loopcheck_mock.base_url, **STRICT) as client:
        yield client.responses


@pytest.fixture
def messages(loopcheck_mock):
    with anthropic.Anthropic(base_url=loopcheck_mock.url, **STRICT) as client:
        yield client.messages


def ask_responses(responses, stream):
    if not stream:
        return responses.create(model="m", input=[USER])
    with responses.stream(model="m", input=[USER]) as events:
        seen = list(events)
    response = seen[-1].response
    deltas = "".join(event.delta for event in seen if event.type == "response.output_text.delta")
    assert deltas == response.output_text
    assert [event.sequence_number for event in seen] == list(range(len(seen)))
    return response


def ask_messages(messages, stream):
    if not stream:
        return messages.create(model="m", max_tokens=99, messages=[USER])
    with messages.stream(model="m", max_tokens=99, messages=[USER]) as events:
        return events.get_final_message()


@pytest.mark.parametrize("stream", [False, True])
def test_openai_reads_every_response_as_it_was_meant(loopcheck_mock, responses, stream):
    scripted = well_formed("responses")
    assert len(scripted) > 100
    for reply in scripted:
        loopcheck_mock.session.begin([reply])
        got = ask_responses(responses, stream)
        items = {
            kind: [item for item in got.output if item.type == kind]
            for kind in ("message", "reasoning", "function_call")
        }
        parts = [part for item in items["message"] for part in item.content]
        assert {
            "text": got.output_text or "".join(getattr(part, "refusal", "") for part in parts),
            "reasoning": "".join(part.text for item in items["reasoning"] for part in item.summary),
            "calls": [[call.name, parsed(call.arguments)] for call in items["function_call"]],
            "usage": [got.usage.input_tokens, got.usage.output_tokens],
        } == meaning(reply)
        assert (got.status == "completed") == (reply.finish in ("stop", "tool_calls"))


@pytest.mark.parametrize("stream", [False, True])
def test_anthropic_reads_every_message_as_it_was_meant(loopcheck_mock, messages, stream):
    # The SDK's stream parser refuses half a surrogate pair, which one scenario sends on purpose.
    scripted = [
        each for each in well_formed("messages") if not has_lone_surrogate(meaning(each)["calls"])
    ]
    assert len(scripted) > 100
    for reply in scripted:
        loopcheck_mock.session.begin([reply])
        got = ask_messages(messages, stream)
        usage, blocks = got.usage, got.content
        cached = usage.cache_read_input_tokens + usage.cache_creation_input_tokens
        assert {
            "text": "".join(block.text for block in blocks if block.type == "text"),
            "reasoning": "".join(block.thinking for block in blocks if block.type == "thinking"),
            "calls": [[block.name, block.input] for block in blocks if block.type == "tool_use"],
            "usage": [usage.input_tokens + cached, usage.output_tokens],
        } == meaning(reply)
        assert (got.stop_reason == "max_tokens") == (reply.finish == "length")


@pytest.mark.parametrize(
    ("error", "status", "kind", "words"),
    [
        ({"code": "context_length_exceeded"}, 400, "invalid_request_error", "prompt is too long"),
        ({"code": "rate_limit_exceeded", "message": "Slow."}, 429, "rate_limit_error", "Slow."),
        ({"code": "invalid_api_key", "message": "Wrong."}, 401, "authentication_error", "Wrong."),
        ({"message": "Busy."}, 529, "overloaded_error", "Busy."),
    ],
)
def test_an_error_has_the_shape_of_each_service(
    loopcheck_mock, responses, messages, error, status, kind, words
):
    loopcheck_mock.script({"status": status, "body": {"error": error}, "times": 2})
    with pytest.raises(anthropic.APIStatusError) as failed:
        ask_messages(messages, stream=False)
    got = failed.value.body["error"]
    assert (failed.value.status_code, got["type"], words in got["message"]) == (status, kind, True)
    with pytest.raises(openai.APIStatusError) as failed:
        ask_responses(responses, stream=False)
    assert (failed.value.status_code, failed.value.code) == (status, error.get("code"))
    assert failed.value.body.keys() == {"message", "type", "param", "code"}


def test_a_failure_inside_a_stream_reaches_each_sdk(loopcheck_mock, responses, messages):
    loopcheck_mock.script(
        {"content": "Half an", "breaks": "error_event", "times": 3},
        {"content": "Half an", "breaks": "error"},
    )
    with pytest.raises(anthropic.APIStatusError, match="overloaded_error"):
        ask_messages(messages, stream=True)
    with pytest.raises(anthropic.OverloadedError):
        ask_messages(messages, stream=False)
    with pytest.raises(openai.APIError, match="The server had an error"):
        ask_responses(responses, stream=True)
    failed = ask_responses(responses, stream=True)
    assert (failed.status, failed.error.code) == ("failed", "server_error")


def test_anthropics_tool_runner_completes_a_loop_that_thinks(loopcheck_mock):
    @anthropic.beta_tool
    def get_current_weather(city: str) -> str:
        """The weather now."""
        return f"Rain in {city}."

    thinks = {"message": {"reasoning_content": "Hm."}}
    loopcheck_mock.script(thinks | {"calls": [{}], "times": 2}, {"content": "Wet."})
    with anthropic.Anthropic(base_url=loopcheck_mock.url, **STRICT) as client:
        asked = {"model": "m", "messages": [USER]}
        runner = client.beta.messages.tool_runner(
            **asked, max_tokens=99, tools=[get_current_weather], stream=True
        )
        assert runner.until_done().content[0].text == "Wet."
        assert client.messages.count_tokens(**asked).input_tokens > 0
    last = loopcheck_mock.session.exchanges[-1]
    assert last.authorization == "Bearer dummy"
    assert (last.request["thread"]["type"], len(last.request["messages"])) == ("continue", 1)
    assert [each.get("reasoning_content") or each["content"] for each in last.messages] == [
        "Rain?",
        *["Hm.", "Rain in Paris."] * 2,
    ]
