"""What each hosted service refuses, and in what words."""

import anthropic
import openai
import pytest
import requests
from support import ANSWER, CALL

USER = {"role": "user", "content": "Rain?"}
THINKS = CALL | {"message": {"reasoning_content": "Hm."}}
OUTPUT = {"type": "function_call_output", "call_id": "call_0_0", "output": "rain"}
RESULT = {"type": "tool_result", "tool_use_id": "call_0_0", "content": "rain"}
ANSWERED = {"role": "user", "content": [RESULT]}
NO_ITEMS = {"type": "object", "properties": {"days": {"type": "array"}}}


def asker(mock, route, **fixed):
    """It gives the status and the body."""

    def ask(**fields):
        url, version = mock.base_url + route, {"anthropic-version": "2023-06-01"}
        reply = requests.post(url, json={"model": "m", **fixed, **fields}, headers=version)
        return reply.status_code, reply.json()

    return ask


@pytest.fixture
def responses(loopcheck_mock):
    loopcheck_mock.script(THINKS, ANSWER)
    return asker(loopcheck_mock, "/responses")


@pytest.fixture
def messages(loopcheck_mock):
    loopcheck_mock.script(THINKS, ANSWER)
    return asker(loopcheck_mock, "/messages", max_tokens=99)


def refusal(reply):
    status, body = reply
    return status, body["error"]["message"]


def roles(mock):
    return " ".join(message["role"] for message in mock.session.exchanges[-1].messages)


def calling(call_id):
    call = {"id": call_id, "type": "function", "function": {"name": "f", "arguments": "{}"}}
    result = {"role": "tool", "tool_call_id": call_id, "content": ""}
    return [USER, {"role": "assistant", "tool_calls": [call]}, result]


def offering(**function):
    return [{"type": "function", "function": {"name": "f", **function}}]


@pytest.mark.parametrize(
    ("fields", "param"),
    [
        ({"messages": [USER | {"content": [{"type": "input_text", "text": "a"}]}]}, "messages.[0]"),
        ({"messages": [{"role": "assistant", "content": [{"type": "tool_use"}]}]}, "messages.[0]"),
        ({"messages": [USER | {"content": [{"type": "text"}]}]}, "messages.[0]"),
        ({"messages": calling("c" * 65)}, "messages.[1]"),
        ({"tools": offering(), "tool_choice": {"type": "function", "name": "f"}}, "tool_choice"),
        ({"tools": offering(parameters=NO_ITEMS)}, "tools[0].function.parameters"),
    ],
)
def test_chat_refuses_what_the_service_does(loopcheck_mock, fields, param):
    ask = asker(loopcheck_mock, "/chat/completions", messages=calling("c" * 64))
    status, body = ask(**fields)
    assert (ask()[0], status, body["error"]["param"]) == (200, 400, param)


def test_a_stored_response_is_continued_without_its_instructions(loopcheck_mock, responses):
    _, first = responses(input="Rain?", instructions="Be brief.")
    assert roles(loopcheck_mock) == "system user"
    assert responses(input=[OUTPUT], previous_response_id=first["id"])[0] == 200
    assert roles(loopcheck_mock) == "user assistant tool"


def test_a_continued_response_needs_its_results_and_no_item_twice(responses):
    _, first = responses(input="Rain?")
    chained = {"previous_response_id": first["id"]}
    assert refusal(responses(input="Well?", **chained)) == (
        400,
        "No tool output found for function call call_0_0. (Rule H3)",
    )
    assert responses(input=[*first["output"], OUTPUT], **chained)[0] == 400


def test_a_reference_stands_for_a_stored_item(loopcheck_mock, responses):
    _, first = responses(input="Rain?")
    references = [{"type": "item_reference", "id": item["id"]} for item in first["output"]]
    assert responses(input=[USER, *references, OUTPUT])[0] == 200
    assert loopcheck_mock.session.exchanges[-1].messages[1]["reasoning_content"] == "Hm."


def test_nothing_is_kept_with_store_false(responses):
    _, first = responses(input="Rain?", store=False)
    reasoning, call = first["output"]
    status, body = responses(input=[OUTPUT], previous_response_id=first["id"])
    assert (status, body["error"]["code"]) == (400, "previous_response_not_found")
    for hollow in ({"id": reasoning["id"]}, reasoning | {"encrypted_content": None}):
        status, words = refusal(responses(input=[USER, hollow, call, OUTPUT]))
        assert (status, words.partition(".")[0]) == (404, "Item with id 'rs_0_1' not found")
    assert responses(input=[USER, reasoning, call, OUTPUT])[0] == 200


def test_responses_refuses_a_broken_history_in_the_services_words(responses):
    reasoning, call = responses(input="Rain?")[1]["output"]
    unsummed = {key: value for key, value in reasoning.items() if key != "summary"}
    said = {"role": "assistant", "content": [{"type": "input_text", "text": "Hm."}]}
    histories = {
        "No tool call found for function call output with call_id call_0_0.": [OUTPUT],
        "No tool output found for function call call_0_0.": [reasoning, call],
        "provided without its required 'reasoning' item: 'rs_0_1'.": [call, OUTPUT],
        "provided without its required following item.": [reasoning, USER],
        "could not be verified": [reasoning | {"encrypted_content": "x"}, call, OUTPUT],
        "Missing required parameter: 'input[1].summary'.": [unsummed, call, OUTPUT],
        "'input_text' is not one of": [said, USER],
    }
    for words, items in histories.items():
        status, message = refusal(responses(input=[USER, *items]))
        assert (status, words in message) == (400, True), message


def test_messages_refuses_a_broken_history_in_the_services_words(messages):
    thinking, use = messages(messages=[USER])[1]["content"]
    text = {"type": "text", "text": "Well?"}
    histories = {
        "messages.1: `tool_use` ids were found without": ([thinking, use], [text]),
        "`tool_result` blocks immediately after: call_0_0.": ([thinking, use], [text, RESULT]),
        "messages.2.content.0: unexpected `tool_use_id`": ([text], [RESULT]),
        "must be non-empty": ([thinking, text | {"text": ""}, use], [RESULT]),
        "must contain non-whitespace text": ([thinking, use], [RESULT, text | {"text": " "}]),
        "cannot be modified": ([thinking | {"thinking": "Oh."}, use], [RESULT]),
        "Invalid `signature`": ([thinking | {"signature": "made-up"}, use], [RESULT]),
    }
    for words, (said, answered) in histories.items():
        turns = [{"role": "assistant", "content": said}, {"role": "user", "content": answered}]
        status, message = refusal(messages(messages=[USER, *turns]))
        assert (status, words in message) == (400, True), message


@pytest.mark.parametrize(
    "change",
    [
        {"system": "Be brief."},
        {"tools": [{"name": "f", "input_schema": {"type": "object"}}]},
        {"question": USER | {"content": "Snow?"}},
    ],
)
def test_thinking_is_bound_to_all_that_came_before_it(messages, change):
    thinking, use = messages(messages=[USER])[1]["content"]
    fields = {key: value for key, value in change.items() if key != "question"}

    def ask(*blocks):
        said = {"role": "assistant", "content": blocks}
        return messages(messages=[change.get("question", USER), said, ANSWERED], **fields)

    assert "bound to a different conversation" in refusal(ask(thinking, use))[1]
    assert ask(use)[0] == 200


def test_a_mark_for_the_cache_does_not_unbind_thinking(messages):
    said = {"role": "assistant", "content": messages(messages=[USER])[1]["content"]}
    marked = {"type": "text", "text": "Rain?", "cache_control": {"type": "ephemeral"}}
    assert messages(messages=[USER | {"content": [marked]}, said, ANSWERED])[0] == 200


def test_a_thread_holds_the_system_prompt_and_is_continued_once(loopcheck_mock, messages):
    _, first = messages(messages=[USER], system="Be brief.", thread={"type": "create"})
    thread = {"type": "continue", "previous_message_id": first["id"]}
    assert "(Rule H3)" in refusal(messages(messages=[USER], thread=thread))[1]
    assert messages(messages=[ANSWERED], thread=thread)[0] == 200
    assert roles(loopcheck_mock) == "system user assistant tool"
    with anthropic.Anthropic(base_url=loopcheck_mock.url, api_key="dummy") as client:
        for name, error in (
            (first["id"], anthropic.BadRequestError),
            ("msg_other", anthropic.NotFoundError),
        ):
            named = {"thread": thread | {"previous_message_id": name}}
            with pytest.raises(error, match=r"thread_(already_continued|not_found)"):
                client.messages.create(
                    model="m", max_tokens=9, messages=[ANSWERED], extra_body=named
                )


def test_messages_wants_its_version_its_cap_and_a_user_last(loopcheck_mock, messages):
    body = {"model": "m", "messages": [USER]}
    unversioned = requests.post(
        f"{loopcheck_mock.base_url}/messages", json=body | {"max_tokens": 9}
    )
    assert unversioned.json() == {
        "type": "error",
        "error": {
            "type": "invalid_request_error",
            "message": "anthropic-version: header is required (Rule S1)",
        },
        "request_id": "req_mock",
    }
    uncapped = asker(loopcheck_mock, "/messages")(**body)
    assert refusal(uncapped) == (400, "max_tokens: Field required (Rule S1)")
    prefilled = [USER, {"role": "assistant", "content": "It"}]
    assert "(Rule H19)" in refusal(messages(messages=prefilled))[1]
    assert messages(messages=prefilled, model="claude-sonnet-4-5")[0] == 200


def test_count_tokens_checks_a_history_and_uses_up_no_reply(loopcheck_mock, messages):
    count = asker(loopcheck_mock, "/messages/count_tokens")
    short, long = (count(messages=[USER | {"content": "a" * n}])[1] for n in (1, 401))
    assert long["input_tokens"] - short["input_tokens"] == 100
    assert count(messages=[ANSWERED])[0] == 400
    assert messages(messages=[USER])[1]["stop_reason"] == "tool_use"


def test_the_fixture_finds_a_lost_result_over_responses(loopcheck_mock):
    loopcheck_mock.script(CALL, ANSWER)
    with openai.OpenAI(base_url=loopcheck_mock.base_url, api_key="dummy") as client:
        first = client.responses.create(model="m", input=[USER])
        with pytest.raises(openai.BadRequestError) as refused:
            client.responses.create(model="m", input=[USER, *first.output])
    assert (refused.value.param, [each.rule for each in loopcheck_mock.findings]) == (
        "input",
        ["H3"],
    )
