from collections import Counter

import pytest
from triloop.model.chat.chat import CHAT
from triloop.model.draft import Draft
from triloop.support.sse import Event

HEL = Event("", '{"choices": [{"delta": {"content": "Hel"}}]}')
LO = Event("", '{"choices": [{"delta": {"content": "lo"}, "finish_reason": "length"}]}')


def test_only_a_stream_asks_for_its_usage():
    assert CHAT.encode({"stream": False}) == {"stream": False}
    assert CHAT.encode({"stream": True}) == {
        "stream": True,
        "stream_options": {"include_usage": True},
    }


def test_no_key_sends_no_header():
    assert (CHAT.headers(""), CHAT.headers("k")) == ({}, {"authorization": "Bearer k"})


def test_a_stream_is_shown_and_then_decoded_as_a_whole_reply_is():
    shown = []
    draft = CHAT.decode(CHAT.assemble([HEL, LO], shown.append))
    assert (shown, draft) == (["Hel", "lo"], Draft("Hello", [], {}, "truncated", Counter()))


def test_a_cut_stream_spells_no_body():
    assert CHAT.assemble([HEL], lambda text: None) is None


@pytest.mark.parametrize(
    ("status", "error", "body", "kind"),
    [
        (400, {}, "Over the context length", "context_overflow"),
        (400, {}, "reasoning is unsupported", "unsupported_field"),
        (429, {}, "Over the context length", "temporary"),
        (429, {"code": "insufficient_quota"}, "", "final"),
    ],
)
def test_an_error_is_classified(status, error, body, kind):
    assert CHAT.classify(status, error, body) == kind
