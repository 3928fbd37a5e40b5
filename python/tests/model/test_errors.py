import pytest
from triloop.model.errors import explain
from triloop.support.http import Response


@pytest.mark.parametrize(
    ("status", "body", "code", "temporary"),
    [
        (400, "Over the context length", "context_overflow", False),
        (400, "reasoning is unsupported", "unsupported_field", False),
        (429, "Over the context length", "http_status", True),
        (429, '{"error": {"code": "insufficient_quota"}}', "http_status", False),
    ],
)
def test_an_error_is_classified(status, body, code, temporary):
    failure = explain("url", Response(status, {}, iter([])), body, key="")
    assert (failure.code, failure.temporary) == (code, temporary)
