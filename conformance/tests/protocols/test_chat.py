"""The mock, as the official SDK and the official schema see it."""

import asyncio
import json

import jsonschema
import openai
import pytest
from support import ANSWER, CALL, SHARED

from loopcheck.drivers import agents, runner
from loopcheck.protocols.chat import responses
from loopcheck.protocols.chat.chunks import chunks
from loopcheck.scenarios import scenario
from loopcheck.scenarios.script import Reply

OFFICIAL = SHARED / "openai-schema" / "chat-completions.schema.json"
USER = {"role": "user", "content": "Rain?"}
ASKS = Reply.read(CALL, 0).message
RESULT = {"role": "tool", "tool_call_id": "call_0_0", "content": "rain"}
needs_schema = pytest.mark.skipif(
    not OFFICIAL.exists(), reason="OpenAI's schema is not beside the checkout"
)


def official(name):
    return jsonschema.Draft202012Validator(
        {"$defs": json.loads(OFFICIAL.read_bytes())["$defs"], "$ref": f"#/$defs/{name}"}
    )


@pytest.fixture
def completions(loopcheck_mock):
    with openai.OpenAI(base_url=loopcheck_mock.base_url, api_key="dummy", max_retries=0) as client:
        yield client.chat.completions


@pytest.mark.parametrize("stream", [False, True])
def test_the_official_sdk_completes_a_loop(loopcheck_mock, completions, stream):
    def ask(messages):
        if not stream:
            return completions.create(model="m", messages=messages).choices[0].message
        with completions.stream(model="m", messages=messages) as events:
            return events.get_final_completion().choices[0].message

    loopcheck_mock.play("core/parallel-calls")
    asking = ask([USER])
    results = [RESULT | {"tool_call_id": call.id} for call in asking.tool_calls]
    assert [json.loads(call.function.arguments)["city"] for call in asking.tool_calls] == [
        "Paris",
        "Tokyo",
        "Beijing",
    ]
    assert ask([USER, asking, *results]).content == "In Paris and Beijing."


@pytest.mark.parametrize(
    ("messages", "param"),
    [
        ([USER, RESULT], "messages.[1].role"),
        ([USER, ASKS, USER], "messages"),
        ([USER, ASKS, RESULT | {"tool_call_id": "other"}], "messages.[2].tool_call_id"),
    ],
)
def test_an_illegal_history_is_rejected_as_openai_does(completions, messages, param):
    with pytest.raises(openai.BadRequestError) as rejected:
        completions.create(model="m", messages=messages)
    assert (rejected.value.type, rejected.value.param) == ("invalid_request_error", param)


@needs_schema
@pytest.mark.parametrize("data", [CALL, ANSWER, CALL | ANSWER, ANSWER | {"finish": "length"}])
def test_well_formed_replies_fit_the_official_schema(data):
    reply = Reply.read(data, 0)
    official("CreateChatCompletionResponse").validate(responses.whole(reply, {"model": "m"}))
    body, end = chunks(reply, "m", with_usage=True)
    for chunk in body + end:
        official("CreateChatCompletionStreamResponse").validate(chunk)


@needs_schema
def test_the_agents_requests_fit_the_official_schema(built):
    async def run():
        async with runner.bench({name: agents.launcher(name) for name in built}) as bench:
            return await bench.run_all(
                [each for each in scenario.select() if each.group not in slow], over=["chat"]
            )

    slow = ("limits", "retry", "faults")
    bodies = {
        json.dumps(seen.request, sort_keys=True)
        for case in asyncio.run(run())
        for seen in case.transcript.exchanges
        if seen.protocol == "chat"
    }
    validator = official("CreateChatCompletionRequest")
    assert len(bodies) > 200
    for body in bodies:
        validator.validate(json.loads(body))
